import type { Sweeper, SweepPlan } from "../../wasm/world/types";
import { engine, supplied } from "../element/instance";

/** In an instance of its own, so that the running world is not touched and the memory is let go. */
export async function sweeperFor(plan: SweepPlan): Promise<Sweeper> {
  const instance = await engine();
  await instance.supply("exports");
  const sweeper = new instance.Sweeper(plan);
  // Founding one run fetches whatever they all need.
  await supplied(instance, () => sweeper.check(0));
  return sweeper;
}
