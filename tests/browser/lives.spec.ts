import type { Page } from "@playwright/test";
import { expectAccessible } from "./rig/access";
import { runNatively } from "./rig/cli";
import { evaluate, partOf, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, openDrawer } from "./rig/map";

/** Collects the words that are drawn on canvases, which are otherwise only pixels. */
async function overhear(page: Page): Promise<() => Promise<unknown>> {
  await page.addInitScript(`{
    window.drawn = new Set();
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      drawn.add(text);
      fillText.call(this, text, ...place);
    };
  }`);
  return () => page.evaluate("[...drawn]");
}

/** How many of the map's pixels have the colour that the key gives to belief. */
function believed(page: Page): Promise<number> {
  const canvas = page.getByRole("application").locator("canvas");
  return canvas.evaluate((map: HTMLCanvasElement) => {
    const image = map.getContext("2d")?.getImageData(0, 0, map.width, map.height);
    return new Uint32Array(image?.data.buffer ?? []).filter((pixel) => pixel === 0xffc65c7a).length;
  });
}

test("the orchard shows a tree's score, and belief beside truth", async ({ page, site }) => {
  const drawn = await overhear(page);
  const before = await visit(page, `${site.page}#scenario=orchard&seed=42&step=700`);
  const worst = await evaluate(page, 'min(memories, score, kind = "apples" and not shared)');
  expect(worst).toBeLessThan(0.25);
  await expect.poll(drawn).toContain(worst.toFixed(2));
  expect(await believed(page)).toBe(0);

  await openDrawer(page, "Overlays");
  await button(page, "Belief and truth").click();
  await expect(page.getByRole("group", { name: "Legend" })).toContainText("Believed amount");
  await expect.poll(() => believed(page)).toBeGreaterThan(100);
  expect(partOf(await share(page), "overlay")).toBe("belief");
  expect(await status(page)).toEqual(before);
});

test("the Body tab shows reserves, and its buttons change the body", async ({ page, site }) => {
  await visit(page, `${site.page}#scenario=famine&seed=42&step=600&select=person:1`);
  await page.getByRole("tab", { name: "Body" }).click();
  const body = page.locator("hexfolk-body");
  const own = (value: string): Promise<number> => evaluate(page, `sum(people, ${value}, id = 1)`);
  await expect(body).toContainText(/reserves would last [\d.]+ days/);
  const fat = (await own("body.fat")).toFixed(1);
  await expect(body.getByRole("group", { name: "Fat" })).toContainText(`${fat} of 60`);

  await button(page, "Injure: Lungs").click();
  await expect(body).toContainText("damaged");
  expect(await own("body.damage")).toBeGreaterThan(0);
  await expectAccessible(page);
  await button(page, "Heal: Lungs").click();
  await expect(body).not.toContainText("damaged");

  await button(page, "Add: Arm").click();
  await expect(body).toContainText("Arm × 3");
  await button(page, "Remove: Heart").click();
  await expect(body).not.toContainText("Heart");

  await page.getByRole("button", { name: /^Use a meter/ }).click();
  await expect(body).toHaveCount(0);
  await page.getByRole("button", { name: /^Use a body/ }).click();
  await expect(body).toBeVisible();
  expect(runNatively(await share(page)).hash).toBe((await status(page)).hash);
});
