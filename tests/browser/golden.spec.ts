import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { partOf, script, status, type Tab, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import type { Site } from "./rig/servers";

const FOLDER = join(import.meta.dirname, "../golden");

const GOLDEN = readdirSync(FOLDER)
  .filter((name) => name.endsWith(".link"))
  .map((name) => ({ name, link: readFileSync(join(FOLDER, name), "utf8").trim() }));

/** Each speed, with the steps played at it. Top speed comes last, since it may overshoot. */
const STRETCHES: Record<"village" | "world", [speed: string, steps: number][]> = {
  village: [
    ["0.25", 12],
    ["1", 60],
    ["16", 2000],
    ["max", Number.POSITIVE_INFINITY],
  ],
  world: [
    ["1", 10],
    ["max", Number.POSITIVE_INFINITY],
  ],
};

/** Plays half of the way to `end`, and seeks the rest. */
function play(tab: Tab, speed: string, end: number): Promise<void> {
  return script(
    tab,
    async (element, pace, to) => {
      element.setAttribute("speed", pace);
      const from = (await element.status()).step;
      await element.play();
      while ((await element.status()).step < (from + to) / 2) {
        await new Promise(requestAnimationFrame);
      }
      await element.pause();
      await element.seek(to);
    },
    speed,
    end,
  );
}

/** Done in the page, so that it is the same in both browsers. */
function openPerformancePanel(tab: Tab): Promise<void> {
  return script(tab, async (element) => {
    const inside = (host: Element | null, selector: string): HTMLElement | null =>
      host?.shadowRoot?.querySelector(selector) ?? null;
    const app = inside(element, "hexfolk-app");
    inside(inside(app, "hexfolk-rail"), "button:last-of-type")?.click();
    while (!inside(inside(app, "hexfolk-drawer"), "hexfolk-performance")) {
      await new Promise(requestAnimationFrame);
    }
  });
}

async function checkGolden(tab: Tab, site: Site, link: string): Promise<void> {
  const step = Number(partOf(link, "step"));
  const golden = { step, hash: partOf(link, "hash"), playing: false };
  const parts = link.slice(link.indexOf("#") + 1).split("&");
  expect(await visit(tab, `${site.page}#${parts.join("&")}`)).toEqual(golden);

  const inputs = parts.filter((part) => !/^(v|hash|step|select|overlay)=/.test(part)).join("&");
  const scale = /scenario=(earth|planet|farmers)/.test(link) ? "world" : "village";
  const subject = scale === "world" ? "identity:0" : "person:2";
  for (const panels of ["shut", "open"]) {
    if (panels === "open") await openPerformancePanel(tab);
    const select = panels === "open" ? `&select=${subject}&overlay=elevation` : "";
    // Opened afresh, it has no keyframes ahead, so whatever a speed changed would last to the end.
    let reached = Math.floor(step / 4);
    await script(tab, (element, to) => element.load(to), `#${inputs}${select}&step=${reached}`);
    for (const [speed, steps] of STRETCHES[scale]) {
      reached = Math.min(step, reached + steps);
      await play(tab, speed, reached);
    }
    expect(await status(tab), `with panels ${panels}`).toEqual(golden);
  }
}

test("there are golden runs", () => {
  expect(GOLDEN).not.toEqual([]);
});

for (const { name, link } of GOLDEN) {
  test(`${name} gives its hash in Chromium at any speed, with panels open or shut`, ({
    page,
    site,
  }) => checkGolden(page, site, link));

  test(`${name} gives its hash in Firefox at any speed, with panels open or shut`, ({
    firefox,
    site,
  }) => checkGolden(firefox, site, link));
}
