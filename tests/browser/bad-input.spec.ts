import { script, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button } from "./rig/map";

const BAD_LINKS: [string, RegExp][] = [
  ["scenario=trieb", /trieb.*tribe/s],
  ["step=soon", /step.*soon/s],
  ["step=4000000000", /step/],
  ["set=village.nosie=1", /nosie.*noise/s],
  ["set=village.people=-3", /village\.people/],
  [`seed=${"x".repeat(5000)}`, /seed/],
];

test("a bad link names its cause, and offers a way on", async ({ page, site }) => {
  for (const [link, cause] of BAD_LINKS) {
    await page.goto("about:blank");
    await page.goto(`${site.page}#${link}`);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(status(page)).rejects.toThrow(cause);
  }
  await button(page, "Open the default world").click();
  expect(await status(page)).toMatchObject({ playing: true });
});

test("a bad link, seed or file keeps the running world", async ({ page, site }) => {
  const running = await visit(page, `${site.page}#step=200`);
  const expectRefusal = async (cause: RegExp): Promise<void> => {
    await expect(page.getByRole("alert")).toContainText(cause);
    expect(await status(page)).toEqual(running);
    await button(page, "Dismiss").click();
  };
  for (const [link, cause] of BAD_LINKS) {
    await page.goto(`${site.page}#${link}`);
    await expectRefusal(cause);
  }

  await page.getByRole("textbox", { name: "Seed" }).fill("x".repeat(5000));
  await page.keyboard.press("Enter");
  await expectRefusal(/seed/);

  const buffer = Buffer.from('{ "extends": "tribe",\n "vilage": {} }');
  const file = { name: "mine.json", mimeType: "application/json", buffer };
  await page.locator("[type=file]").setInputFiles(file);
  await expectRefusal(/vilage.*village/s);
});

test("a refused call rejects with its cause and fires error", async ({ page, embed }) => {
  await embed(`<hex-folk step="50"></hex-folk>`);
  const running = await status(page);
  const { rejected, fired } = await script(page, async (element) => {
    const fired: string[] = [];
    element.addEventListener("error", (event: Event) => {
      fired.push((event as CustomEvent).detail.message);
    });
    const rejected: string[] = [];
    for (const call of [
      () => element.evaluate("mean(people, hungr)"),
      () => element.seek(-1),
      () => element.seek(1.5),
      () => element.send({ type: "smite" }),
      () => element.send({ type: "place_person", at: [-5, 9999] }),
      () => element.load("#scenario=nowhere"),
      () => element.load(new Uint8Array([0, 159, 146, 150])),
    ]) {
      await call().catch((error: Error) => rejected.push(error.message));
    }
    await element.ready;
    return { rejected, fired };
  });
  const causes = [/hungr.*hunger/s, /`-1`/, /`1\.5`/, /smite/, /map/, /nowhere/, /text|UTF-8/];
  expect(rejected).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  expect(fired).toEqual(rejected);
  expect(await status(page)).toEqual(running);
});

test("a bad attribute or a missing file is named in the embed", async ({ page, embed }) => {
  await embed(`<hex-folk src="gone.json"></hex-folk><hex-folk speed="brisk"></hex-folk>`);
  await expect(page.getByRole("alert")).toContainText([/gone\.json.*404/, /speed.*brisk/]);
});

test("an engine that cannot be downloaded is named", async ({ page, site }) => {
  await page.route("**/*.lzma", (route) => route.fulfill({ status: 503 }));
  await page.goto(site.page);
  await expect(page.getByRole("alert")).toContainText(/\.lzma.*503/);
  await page.route("**/*.lzma", (route) => route.fulfill({ body: "<!doctype html>Not found" }));
  await button(page, "Open the default world").click();
  await expect(page.getByRole("alert")).toContainText(/\.lzma.*sent a web page/);
  await page.route("**/*.lzma", (route) => route.fulfill({ body: "Not found, or cut short" }));
  await button(page, "Open the default world").click();
  await expect(page.getByRole("alert")).toContainText(/\.lzma.*damaged/);
});

test("markup in a seed or an error stays text, in the page and in the snippet", async ({
  page,
  site,
  blog,
}) => {
  const markup = `"><marquee>&amp;'`;
  await page.goto(`${site.page}#scenario=${encodeURIComponent(markup)}`);
  await expect(page.getByRole("alert")).toContainText(markup);

  const moment = await visit(page, `${site.page}#seed=${encodeURIComponent(markup)}&step=10`);
  await expect(page.getByRole("textbox", { name: "Seed" })).toHaveValue(markup);
  await button(page, "Share").click();
  const snippet = await page.getByRole("textbox", { name: "Embed" }).inputValue();
  expect(await visit(page, blog.post(snippet))).toEqual(moment);
  await expect(page.locator("marquee")).toHaveCount(0);
});
