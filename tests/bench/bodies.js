// What bodies add to a tick: the same fed towns, with each model of hunger.
import { inChromium, medians, onCommandLine, report } from "./rig.js";

export async function bodies({ people, ticks, rounds }) {
  const runners = {};
  for (const [where, runner] of [
    ["in Chromium", inChromium],
    ["on the command line", onCommandLine],
  ]) {
    for (const model of ["meter", "body"]) {
      const set = [
        "village.people=50",
        `village.settlements=${people / 50}`,
        "village.conditions.harvest.start=1",
        ...["lowlander", "highlander"].map((name) => `village.species.${name}.hunger=${model}`),
      ];
      runners[`A ${model}, ${where}`] = () =>
        runner({ source: "famine", set, skip: 1200, steps: ticks, formulas: ["count(people)"] });
    }
  }
  const runs = await medians(rounds, runners);
  report(`Hunger, among ${people} people`, runs, (run, index) => ({
    "ns per person-tick": +((run.seconds * 1e9) / (run.values[0] * ticks)).toFixed(1),
    "times the meter": +(run.seconds / runs[index & ~1].seconds).toFixed(2),
  }));
}
