// Frames while the God runs a copy of the world ahead, beside the same run with no God.
import { embed, medians, report, withPage } from "./rig.js";

const FRAMES = 300;

const RUNS = {
  "The village": { scenario: "village" },
  "1,000 in tribes": { scenario: "tribe", set: "village.people=50&village.settlements=20" },
  "The Earth, turn 300": { scenario: "earth", step: "300" },
};

async function play(page, run, forecasting) {
  // So far ahead that the forecast is never done.
  const set = [run.set, "god.ahead=1000"].filter(Boolean).join("&");
  await embed(page, { ...run, set, controls: "none" }, { height: "720px", aspectRatio: "auto" });
  return page.evaluate(
    async ([frames, forecasting]) => {
      const { world } = globalThis.world.shadowRoot.querySelector("hexfolk-map");
      if (forecasting) await world.summon();
      await globalThis.world.play();
      const times = [];
      while (times.length <= frames) times.push(await new Promise(requestAnimationFrame));
      const gaps = times.slice(1).map((time, index) => time - times[index]);
      return {
        seconds: (times.at(-1) - times[0]) / 1e3,
        slow: gaps.sort((a, b) => a - b)[Math.floor(frames * 0.99)],
        sight: forecasting ? world.player.godTidings().sight : "",
      };
    },
    [FRAMES, forecasting],
  );
}

export async function god({ rounds }) {
  const runners = {};
  for (const [name, run] of Object.entries(RUNS)) {
    runners[name] = () => withPage((page) => play(page, run, false));
    runners[`${name}, forecasting`] = () => withPage((page) => play(page, run, true));
  }
  report("Playing at 1280 by 720", await medians(rounds, runners), ({ seconds, slow, sight }) => ({
    fps: +(FRAMES / seconds).toFixed(1),
    "99th percentile frame, ms": +slow.toFixed(1),
    [`after ${FRAMES} frames`]: sight,
  }));
}
