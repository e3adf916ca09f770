// The tribe model on Hexfolk and on its peers.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { HERE, inChromium, medians, nativePeer, onCommandLine, report, withPage } from "./rig.js";

export const TRIBE = 50;

export async function yardstick({ people, ticks, rounds }) {
  execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], {
    cwd: join(HERE, "peers"),
    shell: process.platform === "win32",
  });
  for (const cadence of [1, 15]) {
    const set = [`village.settlements=${people / TRIBE}`, `village.think_every=${cadence}`];
    const run = {
      source: "yardstick.json",
      set,
      steps: ticks,
      formulas: ["count(people)", "mean(people, hunger)"],
    };
    const measure = async (sizes) =>
      (await import("/bench/peers/agentscript.js")).measure(...sizes);
    const runs = await medians(rounds, {
      "AgentScript in Chromium": () =>
        withPage((page) => page.evaluate(measure, [people, ticks, cadence])),
      "Hexfolk in Chromium": () => inChromium(run),
      "Bevy ECS, by hand": () => nativePeer("bevy", people, ticks, cadence),
      "Hexfolk on the command line": () => onCommandLine(run),
    });
    const [peer] = runs;
    report(
      `The yardstick: ${people} people who think every ${cadence === 1 ? "tick" : `${cadence} ticks`}`,
      runs,
      ({ seconds, values }, index) => ({
        "million person-ticks/s": +((people * ticks) / seconds / 1e6).toFixed(1),
        "times its peer": +(runs[index & ~1].seconds / seconds).toFixed(2),
        survivors: values[0],
        "mean hunger": +values[1].toFixed(1),
      }),
    );
    if (
      runs.some(({ values }) =>
        values.some((value, index) => Math.abs(value / peer.values[index] - 1) > 0.1),
      )
    ) {
      throw new Error(
        "Survivors or hunger differ from the peer's by over 10%, so these runs do not compare.",
      );
    }
  }
}
