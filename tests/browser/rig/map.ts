import { expect, type Locator, type Page } from "@playwright/test";
import { evaluate } from "./element";

/** The Earth at its coarsest, which is quick to make and to run. */
export const EARTH = "scenario=earth&set=world.resolution=2";

type Place = [x: number, y: number];

/** The middle of the tests' window. */
export const MIDDLE: Place = [640, 400];

export async function drag(
  page: Page,
  from: Place,
  to: Place,
  held: "left" | "right",
): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down({ button: held });
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up({ button: held });
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** Opens a tool's drawer, whose code is fetched on first use, and waits for it. */
export async function openDrawer(page: Page, name: string): Promise<void> {
  await button(page, name).click();
  const drawer = page.getByRole("region", { name });
  await expect(drawer).toBeVisible();
  // Its panel may be rendered a frame later, and only then has a brush in hand.
  await drawer.evaluate((it) => Reflect.get(it.lastElementChild ?? it, "updateComplete"));
}

/** Replaces all the text in a code editor. */
export async function retype(editor: Locator, text: string): Promise<void> {
  await editor.press("Control+a");
  await editor.page().keyboard.insertText(text);
}

/** Places on the screen, in rings round the middle of the map. */
async function* outwards(page: Page, spacing: number): AsyncGenerator<[number, number]> {
  const box = await page.getByRole("application").boundingBox();
  if (!box) throw new Error("the map is not showing");
  for (let radius = spacing; radius < Math.min(box.width, box.height) / 3; radius += spacing) {
    for (let angle = 0; angle < 2 * Math.PI; angle += spacing / radius) {
      const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      yield [box.x + box.width / 2 + x, box.y + box.height / 2 + y];
    }
  }
}

/** Hunts with the mouse, as a visitor would, until a click selects a person. Needs a paused world. */
export async function clickSomeone(page: Page): Promise<void> {
  const canvas = page.getByRole("application").locator("canvas");
  for await (const [x, y] of outwards(page, 16)) {
    await page.mouse.move(x, y);
    if ((await canvas.evaluate((map) => map.style.cursor)) !== "pointer") continue;
    await page.mouse.click(x, y);
    await expect(page.getByRole("region", { name: "Inspector" })).toBeVisible();
    if (await page.getByRole("tab", { name: "Needs" }).isVisible()) return;
    await button(page, "Deselect").click();
  }
  throw new Error("nobody is near the middle of the map");
}

/** Clicks about the map until the tool in hand finds a hex that takes one more of a collection. */
export async function placeOne(page: Page, collection: string): Promise<Place> {
  const before = await evaluate(page, `count(${collection})`);
  for await (const [x, y] of outwards(page, 60)) {
    await page.mouse.click(x, y);
    if ((await evaluate(page, `count(${collection})`)) === before + 1) return [x, y];
  }
  throw new Error(`no hex near the middle of the map takes one of ${collection}`);
}

/** Waits for some animation frames, without asking for any in a way that the page could count. */
export async function letFramesPass(page: Page, frames: number): Promise<void> {
  await page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) {
      await document.documentElement.animate([], 1).finished;
    }
  }, frames);
}
