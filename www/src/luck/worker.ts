// Plays the runs that it is sent. It answers each with its row, or with nothing if it cannot.

import type { Sweeper, SweepPlan } from "../../wasm/world/types";
import { sweeperFor } from "./sweeper";

let sweeper: Sweeper | undefined;

self.onmessage = async ({ data: [plan, index] }: MessageEvent<[SweepPlan, number]>) => {
  try {
    sweeper ??= await sweeperFor(plan);
    self.postMessage(sweeper.play(index, Number.POSITIVE_INFINITY));
  } catch {
    // The page then plays this run itself, and reports the cause if it meets it too.
    self.postMessage(undefined);
  }
};
