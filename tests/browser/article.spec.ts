import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { HexFolkElement } from "../../www/public/hexfolk";
import { expectAccessible } from "./rig/access";
import { runNatively } from "./rig/cli";
import { visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { DIST } from "./rig/servers";

const TITLED = 'count(people, title != "Generalist")';
const FOOD = "round(sum(settlements, food))";
const of = (name: string, value: string): string =>
  `round(mean(people, ${value}, name = "${name}"))`;

/** What the article says of its seed: the rest of a link, and the values of formulas there. */
const CLAIMS: [string, Record<string, number>][] = [
  ["step=240", { "sum(settlements, entries)": 0 }],
  ["step=241", { "sum(settlements, entries) > 0": 1 }],
  ["step=540", { "sum(settlements, entries)": 18 }],
  ["step=1200", { [of("Nico Birch", "id")]: 3, [of("Nico Birch", "load > 0.8")]: 1 }],
  ["step=36000", { [TITLED]: 14, [FOOD]: 538 }],
  ["step=36000&set=village.noise=0", { [TITLED]: 23 }],
  ["step=36000&set=village.noise=40", { [TITLED]: 11 }],
  ["step=36000&set=village.commitment=0", { deaths: 1, [FOOD]: 10 }],
  [
    "step=72000",
    {
      deaths: 0,
      'count(people, title = "Elder")': 2,
      [of("Edda Vale", "explore")]: 83,
      [of("Edda Vale", "gather")]: 1,
      [of("Kofi Finch", "explore")]: 0,
      [of("Kofi Finch", "gather")]: 97,
    },
  ],
];

test("the article's claims are true of its seed", () => {
  for (const [parts, claims] of CLAIMS) {
    const formulas = Object.keys(claims).flatMap((formula) => ["--eval", formula]);
    const { values } = runNatively(`#scenario=tribe&seed=42&${parts}`, ...formulas);
    expect(values, parts).toEqual(Object.values(claims));
  }
});

test("on a phone, every figure of the article opens and shows what the text says", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(site.page.replace("index", "article"));
  for (const figure of await page.locator("hex-folk").all()) {
    await figure.scrollIntoViewIfNeeded();
    await figure.evaluate((it: HexFolkElement) => it.ready);
  }
  await page.locator("#why").scrollIntoViewIfNeeded();
  await expect(page.locator("#why")).toContainText(
    /Kesi.*stores are low.*Pick food.*34.*Report finds.*30/s,
  );
  await page.locator("#dice").scrollIntoViewIfNeeded();
  await expect(page.locator("#dice").getByText(/without noise/i)).toHaveCount(2);
  await expect(page.locator(".refusal, .failure, hexfolk-toast .card")).toHaveCount(0);
  const strays = await page
    .locator('a[href^="#"], [aria-controls]')
    .evaluateAll((all) =>
      all
        .map((it) => it.getAttribute("aria-controls") ?? it.getAttribute("href")?.match(/\w+/)?.[0])
        .filter((id) => !document.querySelector(`hex-folk#${id}`)),
    );
  expect(strays).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
});

test("the gallery is a click from the app, and has every scenario with its picture", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#scenario=tribe&step=0`);
  const options = page.getByRole("combobox", { name: "Scenario" }).getByRole("option");
  await expect(options).not.toHaveCount(0);
  const names = await options.evaluateAll((all) => all.map((it) => it.getAttribute("value")));
  await page.goto((await page.getByRole("link", { name: "Gallery" }).getAttribute("href")) ?? "");
  const cards = await page
    .locator(".cards a")
    .evaluateAll((all) =>
      all.map((it) => [it.getAttribute("href"), it.querySelector("img")?.naturalWidth]),
    );
  expect(cards).toEqual(names.map((name) => [`index.html#scenario=${name}`, 720]));
  await expectAccessible(page);

  for (const name of ["index", "embed", "gallery", "article"]) {
    const text = readFileSync(join(DIST, `${name}.html`), "utf8");
    expect(text).toMatch(/"og:title".*"og:description".*"og:image"/s);
    for (const [file] of text.matchAll(/pictures\/[\w-]+\.\w+/g)) readFileSync(join(DIST, file));
  }
});
