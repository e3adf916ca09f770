import type { Page } from "@playwright/test";
import { runNatively } from "./rig/cli";
import { evaluate, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, EARTH } from "./rig/map";

function choose(page: Page, name: string, buffer: Buffer): Promise<void> {
  const file = { name, mimeType: "application/octet-stream", buffer };
  return page.getByLabel("Layer file").setInputFiles(file);
}

/** A PNG of a white island on black. */
async function island(page: Page): Promise<Buffer> {
  const address = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.fillRect(0, 0, 64, 64);
    pen.fillStyle = "white";
    pen.fillRect(16, 16, 32, 32);
    return canvas.toDataURL();
  });
  return Buffer.from(address.slice(address.indexOf(",") + 1), "base64");
}

test.beforeEach(async ({ page, site }) => {
  await visit(page, `${site.page}#${EARTH}&step=5`);
  await button(page, "Paint").click();
  await button(page, "Import a layer…").click();
});

test("a damaged file says so, and a spreadsheet's CSV is previewed before it applies", async ({
  page,
}) => {
  const before = await status(page);
  await choose(page, "cut.png", (await island(page)).subarray(0, 60));
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("PNG");
  await expect(button(page, "Import")).toBeDisabled();

  await page.getByRole("textbox", { name: "Into the property" }).fill("gold");
  const csv = "\ufeffLatitude;Longitude;Gold\r\n51,5;-0,1;2,5\r\n\r\n30,0;31,2;40\r\n";
  await choose(page, "gold.csv", Buffer.from(csv));
  await expect(page.getByRole("img", { name: "Preview" })).toBeVisible();
  expect(await status(page)).toEqual(before);

  await button(page, "Import").click();
  expect(await evaluate(page, "max(hexes, gold)")).toBeCloseTo(40);
  await expect(page.getByRole("group", { name: "Legend" })).toContainText("Gold");
  expect(runNatively(await share(page)).hash).toBe((await status(page)).hash);
});

test("a plain image is placed as a continent, with its land derived", async ({ page }) => {
  const land = await evaluate(page, "count(hexes, land)");
  await page.getByText("Place a plain image").click();
  const placement = { Latitude: "-30", Longitude: "-130", Width: "4000", Sea: "0,5", Peak: "900" };
  for (const [label, value] of Object.entries(placement)) {
    await page.getByRole("textbox", { name: new RegExp(`^${label}`) }).fill(value);
  }
  await page.getByRole("checkbox", { name: "Derive" }).check();
  await choose(page, "island.png", await island(page));
  await button(page, "Import").click();
  expect(await evaluate(page, "count(hexes, land)")).toBeGreaterThan(land + 20);
});
