// Retakes the pictures of the gallery and the article, from the moments that those pages name.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import type { HexFolkElement } from "../../www/public/hexfolk";
import { expect, test } from "../browser/rig/fixtures";
import { letFramesPass } from "../browser/rig/map";

const PUBLIC = join(import.meta.dirname, "../../www/public");

test.use({ reducedMotion: "reduce" });

/** A card is taken small and dense, so that people are not specks in it. */
const DENSITY = 1.5;

async function take(element: Locator, file: string): Promise<void> {
  const page = element.page();
  await element.scrollIntoViewIfNeeded();
  await element.evaluate(async (it: HexFolkElement) => {
    it.style.borderRadius = "0";
    await it.ready;
  });
  await letFramesPass(page, 90);
  await expect(element.locator("hexfolk-toast .card")).toHaveCount(0);
  const type = file.endsWith(".jpg") ? "image/jpeg" : "image/webp";
  const encoded = await page.evaluate(
    async ([png, type]) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
      const canvas = new OffscreenCanvas(image.width, image.height);
      canvas.getContext("2d")?.drawImage(image, 0, 0);
      const blob = await canvas.convertToBlob({ type, quality: 0.8 });
      return [...new Uint8Array(await blob.arrayBuffer())];
    },
    [[...(await element.screenshot())], type] as const,
  );
  writeFileSync(join(PUBLIC, file), new Uint8Array(encoded));
}

const gallery = readFileSync(join(PUBLIC, "gallery.html"), "utf8");
const cards = [...gallery.matchAll(/src="(pictures[^"]+)"[^>]*data-moment="([^"]+)"/g)];
const shots = [
  ...cards.map(([, file = "", moment]) => ({ file, moment, width: 480, height: 360 })),
  { file: "pictures/preview.jpg", moment: cards[0]?.[2], width: 800, height: 420 },
];

test.describe(() => {
  test.use({ deviceScaleFactor: DENSITY });
  for (const { file, moment, width, height } of shots) {
    test(file, async ({ page, embed }) => {
      await embed(`<hex-folk controls="none" link="#${moment}"></hex-folk>`);
      const element = page.locator("hex-folk");
      const box = { position: "fixed", inset: "0", width: `${width}px`, height: `${height}px` };
      await element.evaluate((it, style) => void Object.assign(it.style, style), box);
      // The camera opens to suit the box, so the run is opened again now that it has one.
      await letFramesPass(page, 5);
      await element.evaluate((it: HexFolkElement) => it.load(it.link ?? ""));
      await take(element, file);
    });
  }
});

test("the article's posters", async ({ page, site }) => {
  await page.goto(site.page.replace("index", "article"));
  for (const figure of await page.locator("hex-folk").all()) {
    await take(figure, `pictures/article-${await figure.getAttribute("id")}.webp`);
  }
});
