import type { Page } from "@playwright/test";
import { runNatively } from "./rig/cli";
import { evaluate, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, drag, EARTH, MIDDLE } from "./rig/map";

const SCALES = { globe: `${EARTH}&step=10`, village: "step=100" };

async function addProperty(page: Page, name: string): Promise<void> {
  await button(page, "Paint").click();
  await page.getByText("New property").click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill(name);
  await button(page, "Add").click();
  await expect(page.getByRole("combobox", { name: "Property" })).toHaveValue(name);
}

for (const [scale, link] of Object.entries(SCALES)) {
  test(`on the ${scale}, a stroke is one command that can be undone and redone`, async ({
    page,
    site,
  }) => {
    await visit(page, `${site.page}#${link}`);
    await addProperty(page, "iron");
    const painted = (): Promise<number> => evaluate(page, "count(hexes, iron = 2.5)");
    await page.getByRole("textbox", { name: "Value" }).fill("2,5");
    await page.getByRole("slider", { name: "Brush size" }).fill("0");
    await page.mouse.click(...MIDDLE);
    expect(await painted()).toBe(1);
    const dotted = await status(page);

    await page.getByRole("slider", { name: "Brush size" }).fill("1");
    await drag(page, [600, 300], [850, 330], "left");
    expect(await painted()).toBeGreaterThan(12);
    const stroked = await status(page);
    await drag(page, [700, 500], [720, 500], "right");
    expect(await status(page)).toEqual(stroked);

    await button(page, "Undo").click();
    await expect.poll(() => status(page)).toEqual(dotted);
    await page.getByRole("application").press("Control+Shift+Z");
    await expect.poll(() => status(page)).toEqual(stroked);
    await expect(button(page, "Redo")).toBeDisabled();

    await button(page, "Smooth").click();
    await drag(page, [700, 260], [700, 380], "left");
    expect(await evaluate(page, "count(hexes, iron > 0 and iron < 2.5)")).toBeGreaterThan(0);
    expect(runNatively(await share(page)).hash).toBe((await status(page)).hash);
  });
}

test("a property's range and colours can be set, and only an unused one removed", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#${SCALES.globe}`);
  await addProperty(page, "iron");
  await page.getByText("Range and colours").click();
  await page.getByRole("textbox", { name: "Highest" }).fill("80");
  await page.getByLabel("Colour 1").fill("#010203");
  await button(page, "Apply").click();
  const legend = page.getByRole("group", { name: "Legend" });
  await expect(legend).toContainText("80");
  await expect(legend.locator(".ramp")).toHaveCSS("background-image", /rgb\(1, 2, 3\)/);
  await button(page, "Remove Iron").click();
  await expect(evaluate(page, "sum(hexes, iron)")).rejects.toThrow("iron");

  await page.getByRole("combobox", { name: "Property" }).selectOption("rainfall");
  await page.getByText("Range and colours").click();
  await button(page, "Remove Rainfall").click();
  await expect(page.locator("hexfolk-properties").getByRole("alert")).toContainText("rainfall");
});

test("painting terrain turns a desert green", async ({ page, site }) => {
  await visit(page, `${site.page}#${SCALES.globe}&camera=10,23,400`);
  const deserts = (): Promise<number> => evaluate(page, 'count(hexes, terrain = "desert")');
  const before = await deserts();
  await button(page, "Paint").click();
  await page.getByRole("combobox", { name: "Value" }).selectOption("forest");
  await page.mouse.click(...MIDDLE);
  expect(await deserts()).toBe(before - 7);
});
