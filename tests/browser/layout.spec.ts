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

test("between a drawer and the inspector, the way back can still be pressed", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 820, height: 800 });
  await visit(page, `${site.page}#${EARTH}&step=30&select=population:0`);
  await button(page, "Visit the Oru").click();
  await expect(page.getByRole("region", { name: "Visit" })).toBeVisible();
  await script(page, (element) => element.steer("select=person:1"));
  await openDrawer(page, "Charts");
  await button(page, "Back to the globe").click();
  await expect(page.locator("hexfolk-transport")).toContainText("Turn 30");
});
