// The cards that float over the map share it without covering each other.
import { script, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, EARTH, openDrawer } from "./rig/map";

const ANNOTATED = "step=300&overlay=elevation&title=A%20long%20day&note=300:Dusk%20falls";

for (const [width, more] of [
  [390, ""],
  [900, "&select=person:3"],
  [1280, "&select=person:3"],
] as const) {
  test(`at ${width} px the legend, a note and the dials are clear of each other`, async ({
    page,
    site,
  }) => {
    await page.setViewportSize({ width, height: 760 });
    await visit(page, `${site.page}#${ANNOTATED}${more}`);
    if (width > 1100) await openDrawer(page, "Charts");
    await page.getByRole("group", { name: "Legend" }).hover();
    // Each of these waits until its place is not under anything else.
    await page.getByRole("note").hover({ position: { x: 20, y: 20 } });
    await page.getByRole("note").hover();
    await page.getByRole("group", { name: "Dials" }).hover({ position: { x: 20, y: 18 } });
    await expect(page.getByRole("note")).toBeInViewport({ ratio: 1 });
  });
}

test("where a drawer and the inspector would cover the map, the inspector waits", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 820, height: 800 });
  await visit(page, `${site.page}#${EARTH}&step=30&select=population:0`);
  await button(page, "Visit the Oru").click();
  await expect(page.getByRole("region", { name: "Visit" })).toBeVisible();
  await script(page, (element) => element.steer("select=person:1"));
  await openDrawer(page, "Charts");
  await expect(page.locator("hexfolk-inspector")).toBeHidden();
  await button(page, "Back to the globe").click();
  await expect(page.locator("hexfolk-transport")).toContainText("Turn 30");
  await button(page, "Close charts").click();
  await expect(page.locator("hexfolk-inspector")).toBeVisible();
});

test("of two branches, the dials lie on the map of the one that they change", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 1100, height: 700 });
  await visit(page, `${site.page}#scenario=tribe&step=30`);
  await openDrawer(page, "Branches");
  await button(page, "Split in two").click();
  await openDrawer(page, "Charts");
  const other = async () => (await page.getByRole("region", { name: "Branch 1" }).boundingBox())?.y;
  const dials = async () => (await page.getByRole("group", { name: "Dials" }).boundingBox())?.y;
  const own = async () => (await page.locator("hexfolk-map").boundingBox())?.y;
  const inOrder = async () => {
    const tops = [await other(), await own(), await dials()].map(Number);
    return tops.every((top, index) => top > (tops[index - 1] ?? 0));
  };
  await expect.poll(inOrder).toBe(true);
});

test("a figure's panel and its charts are whole in a column of any usual width", async ({
  page,
  embed,
}) => {
  await embed(`<hex-folk scenario="tribe" step="30" select="person:1" show="map, why, charts">`);
  await expect(page.getByRole("region", { name: "Charts" })).toBeVisible();
  for (const width of [460, 680, 800]) {
    await page
      .locator("hex-folk")
      .evaluate((it, px) => it.style.setProperty("width", px), `${width}px`);
    const hidden = (it: Element) =>
      it.scrollWidth - it.clientWidth + it.scrollHeight - it.clientHeight;
    await expect.poll(() => page.locator("hexfolk-exhibits").evaluate(hidden)).toBe(0);
  }
});
