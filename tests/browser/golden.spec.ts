import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Status } from "../../www/public/hexfolk";
import { partOf, script, status, type Tab, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import type { Site } from "./rig/servers";

const FOLDER = join(import.meta.dirname, "../golden");

const GOLDEN = readdirSync(FOLDER)
  .filter((name) => name.endsWith(".link"))
  .map((name) => ({ name, link: readFileSync(join(FOLDER, name), "utf8").trim() }));

/** Each speed, with the steps played at it. The slow ones play only a run's last stretch. */
const STRETCHES = {
  village: { "0.25": 12, "1": 60, "16": 2000, max: Number.POSITIVE_INFINITY },
  world: { "1": 10, max: Number.POSITIVE_INFINITY },
};

/** Opens a run afresh, so that it has no keyframes ahead, and plays it most of the way to `end`. */
function play(tab: Tab, link: string, speed: string, end: number): Promise<void> {
  return script(
    tab,
    async (element, start, pace, to) => {
      element.setAttribute("speed", pace);
      await element.load(start);
      const from = (await element.status()).step;
      await element.play();
      while ((await element.status()).step < (from + to) / 2) {
        await new Promise(requestAnimationFrame);
      }
      await element.pause();
      await element.seek(to);
    },
    link,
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

function outcome(link: string): Status {
  return { step: Number(partOf(link, "step")), hash: partOf(link, "hash") ?? "", playing: false };
}

function fragment(link: string): string {
  return link.slice(link.indexOf("#") + 1);
}

async function openEach(tab: Tab, site: Site): Promise<void> {
  expect(GOLDEN).not.toEqual([]);
  await visit(tab, `${site.page}#step=0`);
  for (const { name, link } of GOLDEN) {
    await script(tab, (element, text) => element.load(text), link);
    expect(await status(tab), name).toEqual(outcome(link));
  }
}

async function playAtEverySpeed(tab: Tab, site: Site, name: string): Promise<void> {
  const link = GOLDEN.find((golden) => golden.name === name)?.link ?? "";
  const [golden, parts] = [outcome(link), fragment(link).split("&")];
  const { step } = golden;
  expect(await visit(tab, `${site.page}#${fragment(link)}`)).toEqual(golden);

  const inputs = parts.filter((part) => !/^(v|hash|step|select|overlay)=/.test(part)).join("&");
  const scale = /scenario=(earth|planet|farmers)/.test(link) ? "world" : "village";
  const subject = scale === "world" ? "identity:0" : "person:2";
  for (const panels of ["shut", "open"]) {
    if (panels === "open") await openPerformancePanel(tab);
    const select = panels === "open" ? `&select=${subject}&overlay=elevation` : "";
    for (const [speed, steps] of Object.entries(STRETCHES[scale])) {
      await play(tab, `#${inputs}${select}&step=${Math.max(0, step - steps)}`, speed, step);
      expect(await status(tab), `at speed ${speed} with panels ${panels}`).toEqual(golden);
    }
  }
}

test("every golden run gives its hash in Chromium", ({ page, site }) => openEach(page, site));

test("every golden run gives its hash in Firefox", ({ firefox, site }) => openEach(firefox, site));

// One of each scale, which between them run every system.
for (const name of ["village.link", "earth.link"]) {
  test(`${name} gives its hash in Chromium at any speed, with panels open or shut`, ({
    page,
    site,
  }) => playAtEverySpeed(page, site, name));

  test(`${name} gives its hash in Firefox at any speed, with panels open or shut`, ({
    firefox,
    site,
  }) => playAtEverySpeed(firefox, site, name));
}
