// The full village in settlements of 50, once they are at work: what a person costs, and how it plays.
import { embed, FULL, report, stepOf, timeFrames, watchMemory, withPage } from "./rig.js";

const AT_WORK = 600;
const TICKS = 300;

/** Plays at 1× on the page, and gives its frames and the steps taken. */
async function watch(page) {
  const first = await stepOf(page);
  await page.evaluate(() => globalThis.world.play());
  const frames = await timeFrames(page, 300);
  await page.evaluate(() => globalThis.world.pause());
  return { ...frames, steps: (await stepOf(page)) - first };
}

function measure(people) {
  return withPage(async (page) => {
    await page.evaluate(watchMemory);
    const set = `village.people=50&village.settlements=${people / 50}`;
    const seek = async (step) => {
      const start = performance.now();
      await page.evaluate((step) => globalThis.world.seek(step), step);
      return (performance.now() - start) / 1e3;
    };
    const start = performance.now();
    await embed(page, { set, step: "0", controls: "full" }, FULL);
    const founding = (performance.now() - start) / 1e3;
    const bytes = await page.evaluate(() => globalThis.memories[0].buffer.byteLength);
    await seek(AT_WORK);
    const played = await watch(page);
    await page.evaluate(() => Object.assign(globalThis.world.style, { display: "none" }));
    const seconds = await seek(AT_WORK + played.steps + TICKS);
    return { name: `${people} people`, people, founding, bytes, played, seconds };
  });
}

export async function crowd({ people }) {
  const runs = [];
  for (const times of [1, 3, 10]) runs.push(await measure(times * people));
  report("The full village in Chromium", runs, ({ people, founding, bytes, played, seconds }) => ({
    "opens in, s": +founding.toFixed(1),
    "KB a person, with step 0's keyframe": +(bytes / people / 1e3).toFixed(1),
    "ns per person-tick": Math.round((seconds * 1e9) / (people * TICKS)),
    fps: +played.fps.toFixed(1),
    "times real time": +(played.steps / 60 / played.seconds).toFixed(2),
    "99th percentile frame, ms": Math.round(played.p99),
    "worst, ms": Math.round(played.worst),
  }));
}
