// How the cost of a townsperson grows with the number of towns, once they are at work.
import { inChromium, medians, onCommandLine, report } from "./rig.js";

export async function town({ people, ticks, rounds }) {
  const runners = {};
  for (const [where, runner] of [
    ["in Chromium", inChromium],
    ["on the command line", onCommandLine],
  ]) {
    for (const count of [people / 10, people]) {
      const set = ["village.people=50", `village.settlements=${Math.ceil(count / 50)}`];
      runners[`${count} people ${where}`] = () =>
        runner({ source: "town", set, skip: 1200, steps: ticks, formulas: ["count(people)"] });
    }
  }
  const runs = await medians(rounds, runners);
  const cost = ({ seconds, values }) => (seconds * 1e9) / (values[0] * ticks);
  report("Towns of 50", runs, (run, index) => ({
    "ns per person-tick": +cost(run).toFixed(1),
    "times the smaller": +(cost(run) / cost(runs[index & ~1])).toFixed(2),
  }));
}
