// One formula over 100,000 rows of 64-bit floats, natively.
import { medians, nativePeer, report } from "./rig.js";

export async function formula({ rounds }) {
  const runs = await medians(rounds, {
    exmex: () => nativePeer("formula", "exmex"),
    Hexfolk: () => nativePeer("formula", "hexfolk"),
    "A loop written by hand": () => nativePeer("formula", "hand"),
  });
  report("One formula over 100,000 rows", runs, ({ seconds }) => ({
    "million rows/s": +(0.1 / seconds).toFixed(1),
    "times exmex": +(runs[0].seconds / seconds).toFixed(1),
  }));
}
