import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { cellToLatLng, latLngToCell } from "h3-js";
import { marked } from "marked";
import { hexfolk, runNatively } from "./rig/cli";
import { script, share, status, visit } from "./rig/element";
import { saved } from "./rig/files";
import { expect, test } from "./rig/fixtures";
import { button, EARTH } from "./rig/map";

// Its own types name packages that it does not bring.
const { check } = createRequire(import.meta.url)("@placemarkio/check-geojson");

const MARKUP = '</title></script><img src=x onerror="document.title=1">*a*';

async function openExports(page: Page): Promise<void> {
  await button(page, "Share").click();
  await page.getByRole("tab", { name: "Export" }).click();
}

/** Decodes a picture or a clip in a blank tab, and counts the colours in it. */
async function decoded(page: Page, file: Buffer, kind: "image" | "video") {
  const blank = await page.context().newPage();
  return blank.evaluate(
    async ([base64, kind]) => {
      const blob = await (await fetch(`data:;base64,${base64}`)).blob();
      const video = document.createElement("video");
      if (kind === "video") {
        Object.assign(video, { src: URL.createObjectURL(blob), muted: true, playbackRate: 8 });
        await video.play();
        await new Promise((ended) => video.addEventListener("ended", ended));
      }
      const image = await createImageBitmap(kind === "video" ? video : blob);
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context?.drawImage(image, 0, 0);
      const pixels = new Uint32Array(context?.getImageData(0, 0, width, height).data.buffer ?? []);
      const paper = (x: number, y: number): boolean => pixels[y * width + x] === 0xfff7fdff;
      const cards = [paper(18, 30), paper(18, height - 40)];
      return { width, height, cards, colours: new Set(pixels).size, seconds: video.currentTime };
    },
    [file.toString("base64"), kind] as const,
  );
}

function holds(ring: number[][], [x = 0, y = 0]: number[]): boolean {
  const crossed = ring.slice(1).filter(([bx = 0, by = 0], index) => {
    const [ax = 0, ay = 0] = ring[index] ?? [];
    return ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
  });
  return crossed.length % 2 === 1;
}

test("a village leaves as tables, a story and a clip", async ({ page, site }) => {
  const text = encodeURIComponent(MARKUP);
  await page.setViewportSize({ width: 760, height: 620 });
  await visit(
    page,
    `${site.page}#scenario=tribe&seed=7&step=400&set=village.noise=3&title=${text}&note=9:${text}`,
  );
  const [link, moment] = [await share(page), await status(page)];
  await openExports(page);

  const series = await saved(page, "Save Table");
  expect(`${series}`).toBe(hexfolk("export", link, "--format", "csv"));
  expect(parse(series, { columns: true }).at(-1)).toMatchObject({
    step: "400",
    "People: Alive": "24",
  });
  await page.getByLabel("Rows").selectOption("people");
  const people = await saved(page, "Save Table");
  expect(`${people}`).toBe(hexfolk("export", link, "--format", "csv", "--of", "people"));
  expect(parse(people, { columns: true })).toHaveLength(24);

  const story = await marked(`${await saved(page, "Save Story")}`);
  const read = await page.evaluate((markup) => {
    const { body } = new DOMParser().parseFromString(markup, "text/html");
    const text = (name: string) => body.querySelector(name)?.textContent?.trim();
    return [text("h1"), text("blockquote"), text("li"), body.querySelector("a")?.href];
  }, story);
  expect(read).toEqual([MARKUP, MARKUP, expect.stringContaining("village.noise to 3"), link]);
  expect(story).toContain("from the seed “7”");

  const download = page.waitForEvent("download");
  const clip = await decoded(page, await saved(page, "Save Clip"), "video");
  expect((await download).suggestedFilename()).toContain("-day-1-09-20.");
  expect(clip).toMatchObject({ width: 760, height: 620 });
  expect([clip.colours > 1000, clip.seconds > 0]).toEqual([true, true]);
  expect(await status(page)).toEqual(moment);
});

test("a globe leaves as a map, a picture, and a page that runs from disk with no network", async ({
  page,
  site,
  context,
}) => {
  const title = encodeURIComponent(MARKUP);
  const moment = await visit(page, `${site.page}#${EARTH}&step=40&overlay=rainfall&title=${title}`);
  const link = await share(page);
  await openExports(page);

  await page.getByLabel("Hexes", { exact: true }).selectOption("Every hex");
  const text = `${await saved(page, "Save Map")}`;
  expect(text === hexfolk("export", link, "--format", "geojson")).toBe(true);
  check(text);
  const rings = new Map<string, number[][][]>();
  for (const { id, geometry, properties } of JSON.parse(text).features) {
    const { type, coordinates } = geometry;
    if (properties.h3 === id) rings.set(id, type === "Polygon" ? coordinates : coordinates.flat());
  }
  expect(rings.size).toBe(5882);
  const edges = [-89.99, -60, 0, 60, 89.99].flatMap((north) => [
    [north, -179.99],
    [north, 179.99],
  ]);
  const misplaced = [...[...rings.keys()].map((id) => cellToLatLng(id)), ...edges].filter(
    ([north = 0, east = 0]) =>
      !rings.get(latLngToCell(north, east, 2))?.some((ring) => holds(ring, [east, north])),
  );
  expect(misplaced).toEqual([]);

  await page.getByLabel("Width").fill("99999");
  await button(page, "Save Picture").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("from 64 to 4096");
  await page.getByLabel("Width").fill("1000");
  await page.getByLabel("Height").fill("700");
  const picture = await decoded(page, await saved(page, "Save Picture"), "image");
  expect(picture).toMatchObject({ width: 1000, height: 700, cards: [true, true] });
  expect(picture.colours).toBeGreaterThan(1000);

  const file = test.info().outputPath("earth.html");
  writeFileSync(file, await saved(page, "Save Web page"));
  await context.setOffline(true);
  await page.goto("about:blank");
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url().slice(0, 5)));
  expect(await visit(page, pathToFileURL(file).href)).toEqual(moment);
  expect(await page.title()).toBe(MARKUP);
  await script(page, (element) => element.seek(60));
  expect((await status(page)).hash).toBe(runNatively(link, "--steps", "20").hash);
  expect(await share(page)).toContain(site.page);
  expect(fetched.filter((scheme) => scheme !== "data:")).toEqual(["file:"]);
});
