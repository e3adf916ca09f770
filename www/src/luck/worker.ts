// Plays the runs that it is sent. It answers each with its row, or with nothing if it cannot.

import type { Job, Sweeper, SweepPlan, SweepRow } from "../../wasm/world/types";
import { borrow, type Loan } from "../element/instance";
import { rigFor } from "./sweeper";

const NO_LIMIT = Number.POSITIVE_INFINITY;

let sweeper: Sweeper | undefined;

function checkAtOnce(job: Job): void {
  try {
    job.work(NO_LIMIT);
  } finally {
    job.free();
  }
}

self.onmessage = async ({ data: [plan, index, loan] }: MessageEvent<[SweepPlan, number, Loan]>) => {
  borrow(loan);
  try {
    sweeper ??= (await rigFor(plan, checkAtOnce)).sweeper;
    let row: SweepRow | undefined;
    while (!row) row = sweeper.play(index, NO_LIMIT);
    self.postMessage(row);
  } catch {
    // The page then plays this run itself, and reports the cause if it meets it too.
    self.postMessage(undefined);
  }
};
