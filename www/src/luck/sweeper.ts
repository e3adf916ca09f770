import type { Job, Sweeper, SweepPlan } from "../../wasm/world/types";
import { engine, type Instance, supplied } from "../element/instance";

/** A sweeper, and the way to see that one of its runs can be played. */
export interface Rig {
  sweeper: Sweeper;
  check(index: number): Promise<unknown>;
}

/** In an instance of its own, so that the running world is not touched and the memory is let go. */
export async function rigFor(
  plan: SweepPlan,
  work: (job: Job, instance: Instance) => unknown,
): Promise<Rig> {
  const instance = await engine();
  await instance.supply("exports");
  const sweeper = new instance.Sweeper(plan);
  const check = (index: number) => supplied(instance, () => work(sweeper.check(index), instance));
  // Founding one run fetches whatever they all need.
  await check(0);
  return { sweeper, check };
}
