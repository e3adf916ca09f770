// The default village as a visitor meets it: on the page, drawn, with its controls.
import { randomInt } from "node:crypto";
import {
  embed,
  FULL,
  inChromium,
  medians,
  onCommandLine,
  report,
  watchMemory,
  withPage,
} from "./rig.js";

const DAY = 7200;

/** From before the script is fetched until the link's step is on screen. */
function openLink(seed) {
  return withPage(async (page) => {
    const start = performance.now();
    await embed(page, { seed, step: String(30 * DAY), controls: "full" }, FULL);
    return { seconds: (performance.now() - start) / 1e3 };
  });
}

/** Plays 100 days, and then seeks among them at random. */
function seekAbout(seed) {
  return withPage(async (page) => {
    await embed(page, { seed, step: String(100 * DAY), controls: "full" }, FULL);
    const steps = Array.from({ length: 100 }, () => randomInt(100 * DAY));
    const times = await page.evaluate(async (steps) => {
      const times = [];
      for (const step of steps) {
        const start = performance.now();
        await globalThis.world.seek(step);
        times.push(performance.now() - start);
      }
      return times.sort((a, b) => a - b);
    }, steps);
    return { median: times[times.length >> 1], worst: times.at(-1) };
  });
}

export async function village({ rounds }) {
  const month = { source: "village", steps: 30 * DAY, formulas: ["count(people)"] };
  const runs = await medians(rounds, {
    "In Chromium": () => inChromium(month),
    "On the command line": () => onCommandLine(month),
  });
  report("The default village, days 0 to 30", runs, ({ seconds, values }) => ({
    "days/s": +(30 / seconds).toFixed(1),
    people: values[0],
  }));

  const seeds = [];
  for (const seed of ["amber-heron", ...Array.from({ length: rounds - 1 }, () => randomInt(1e6))]) {
    const [link, seeks] = [await openLink(String(seed)), await seekAbout(String(seed))];
    seeds.push({ name: `Seed ${seed}`, link, seeks });
  }
  report("Links and seeks, on the page", seeds, ({ link, seeks }) => ({
    "a link to day 30, s": +link.seconds.toFixed(2),
    "median seek, ms": Math.round(seeks.median),
    "worst of 100 seeks, ms": Math.round(seeks.worst),
  }));
}

/** Plays at top speed for an hour, or until a run's last step. */
export function hour() {
  return withPage(async (page) => {
    await page.evaluate(watchMemory);
    await embed(page, { controls: "full", speed: "max", autoplay: true }, FULL);
    const samples = [];
    for (let minute = 1; minute <= 60 && (samples.at(-1)?.playing ?? true); minute++) {
      await page.waitForTimeout(60_000);
      const sample = await page.evaluate(async () => ({
        ...(await globalThis.world.status()),
        people: await globalThis.world.evaluate("count(people)"),
        engine: globalThis.memories[0].buffer.byteLength,
        script: performance.memory.usedJSHeapSize,
      }));
      samples.push({ name: `Minute ${minute}`, ...sample });
    }
    const shown = samples.filter((_, index) => index % 5 === 0 || index === samples.length - 1);
    report("The default village at top speed", shown, ({ step, people, engine, script }) => ({
      day: Math.round(step / DAY),
      people,
      "wasm memory, MB": Math.round(engine / 1e6),
      "script heap, MB": Math.round(script / 1e6),
    }));
  });
}
