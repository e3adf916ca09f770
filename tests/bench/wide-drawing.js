// Frame rates of the whole page on screens of several sizes, playing at 1×.
import { run, time, withSite } from "./wide-probe.js";

const SCREENS = {
  "1280×720, ratio 1": { width: 1280, height: 720, ratio: 1 },
  "390×780, ratio 3": { width: 390, height: 780, ratio: 3 },
  "1440×900, ratio 2": { width: 1440, height: 900, ratio: 2 },
};

const still = ({ during }) => during(2500);
const drag = ({ during, player }) => during(2500, (ms) => player.pan(4 * Math.cos(ms / 400), 1));
const zoom = ({ during, player }) => during(2500, (ms) => player.zoom(1 + Math.sin(ms / 200) / 40));
/** The picture sharpens in each rest. */
const flick = ({ during, player }) => during(2500, (ms) => ms % 800 < 200 && player.pan(4, 0));

/** The default village at 9 in the morning and at 9 at night, in its first summer. */
const [DAY, NIGHT] = ["step=7500", "step=11100"];

const SCENES = {
  "Drawing by day": [DAY, still],
  "Drawing by night": [NIGHT, still],
  "Drawing a drag": [DAY, drag],
  "Drawing a drag by night": [NIGHT, drag],
  "Drawing a zoom": [DAY, zoom],
  "Drawing the globe": ["scenario=earth&step=400", still],
  "Drawing the globe, flicked": ["scenario=earth&step=400", flick],
};

/** Gives each wanted cell to `note`. */
export async function drawing({ seed, wanted, note, profile }) {
  for (const [row, [link, action]] of Object.entries(SCENES)) {
    for (const [column, screen] of Object.entries(SCREENS)) {
      if (!wanted(row, column)) continue;
      await withSite(`index.html#${link}&seed=${seed}&play`, screen, async (page) => {
        await run(page, (p) => p.element.ready.then(() => p.during(2000)));
        note(row, column, await time(page, action, undefined, profile && `${row}, ${column}`));
      });
    }
  }
}
