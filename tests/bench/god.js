// Frames while the God runs a copy of the world ahead, beside the same run with no God.
import { embed, FULL, medians, report, timeFrames, withPage } from "./rig.js";

const FRAMES = 300;

const RUNS = {
  "The village": { scenario: "village" },
  "1,000 in tribes": { scenario: "tribe", set: "village.people=50&village.settlements=20" },
  "The Earth, turn 300": { scenario: "earth", step: "300" },
};

async function play(page, run, forecasting) {
  // So far ahead that the forecast is never done.
  const set = [run.set, "god.ahead=1000"].filter(Boolean).join("&");
  await embed(page, { ...run, set, controls: "none" }, FULL);
  const world = await page.evaluateHandle(
    () => globalThis.world.shadowRoot.querySelector("hexfolk-map").world,
  );
  if (forecasting) await world.evaluate(async (world) => void (await world.summon()));
  await page.evaluate(() => globalThis.world.play());
  const frames = await timeFrames(page, FRAMES);
  const sight = forecasting ? await world.evaluate(({ player }) => player.godTidings().sight) : "";
  return { ...frames, sight };
}

export async function god({ rounds }) {
  const runners = {};
  for (const [name, run] of Object.entries(RUNS)) {
    runners[name] = () => withPage((page) => play(page, run, false));
    runners[`${name}, forecasting`] = () => withPage((page) => play(page, run, true));
  }
  report("Playing at 1280 by 720", await medians(rounds, runners), ({ fps, p99, sight }) => ({
    fps: +fps.toFixed(1),
    "99th percentile frame, ms": +p99.toFixed(1),
    [`after ${FRAMES} frames`]: sight,
  }));
}
