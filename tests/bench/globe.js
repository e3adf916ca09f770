// Turns on a fully peopled Earth, frames while the globe is turned, and memory at the finest resolution.
import {
  embed,
  FULL,
  inChromium,
  medians,
  onCommandLine,
  report,
  stepOf,
  timeFrames,
  watchMemory,
  withPage,
} from "./rig.js";

const TURNS = 300;

/** Drags the globe to and fro, and gives the rates of frames and of turns. */
async function turnIt(page) {
  await page.mouse.move(640, 360);
  await page.mouse.down();
  const first = await stepOf(page);
  const frames = timeFrames(page, 240);
  let dragging = true;
  frames.then(() => {
    dragging = false;
  });
  for (let move = 0; dragging; move++)
    await page.mouse.move(640 + 250 * Math.sin(move / 25), 360 + 60 * Math.cos(move / 40));
  const { seconds, fps, p99 } = await frames;
  const turns = (await stepOf(page)) - first;
  await page.mouse.up();
  return {
    fps: +fps.toFixed(1),
    "turns/s": +(turns / seconds).toFixed(1),
    "99th percentile frame, ms": +p99.toFixed(1),
  };
}

export async function globe({ rounds }) {
  const run = {
    source: "peopled.json",
    skip: 600,
    steps: TURNS,
    formulas: ["count(populations) / count(hexes, land)"],
  };
  const runs = await medians(rounds, {
    "In Chromium": () => inChromium(run),
    "On the command line": () => onCommandLine(run),
  });
  report("A fully peopled Earth", runs, ({ seconds, values }) => ({
    "turns/s": Math.round(TURNS / seconds),
    "populations per land hex": +values[0].toFixed(2),
  }));

  const views = [];
  for (const [resolution, step] of [
    [3, 1200],
    [4, 2000],
  ]) {
    await withPage(async (page) => {
      await page.evaluate(watchMemory);
      const set = `world.resolution=${resolution}`;
      await embed(page, { scenario: "earth", set, step: String(step), controls: "none" }, FULL);
      for (const state of ["paused", "playing"]) {
        if (state === "playing") await page.evaluate(() => globalThis.world.play());
        const frames = await turnIt(page);
        const bytes = await page.evaluate(() =>
          globalThis.memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0),
        );
        views.push({
          name: `Resolution ${resolution}, turn ${step}, ${state}`,
          ...frames,
          "wasm memory, MB": Math.round(bytes / 1e6),
        });
      }
    });
  }
  report("Dragging the globe at 1280 by 720", views, ({ name: _, ...figures }) => figures);
}
