import { marked } from "marked";
import type { HexFolkElement } from "../../www/public/hexfolk";
import { runNatively } from "./rig/cli";
import { evaluate, partOf, script, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button } from "./rig/map";

test("a figure shows what it is told to, plays its stretch, and is steered by the text", async ({
  page,
  embed,
}) => {
  await embed(`<hex-folk id="one" scenario="tribe" step="100" until="130" overlay="rainfall"
      select="person:1 person:2" show="map, why, chart:Stores"></hex-folk>
    <a href="#one:step=110&select=person:5">Then</a>
    <button aria-controls="one" value="set=village.noise=0">Calm</button>
    <a href="#one:select=nobody">Slip</a>
    <a aria-controls="one" href="elsewhere.html#scenario=tribe&seed=9&step=20">Other</a>`);
  await expect(page.locator("hexfolk-why").getByRole("heading", { name: "Options" })).toHaveCount(
    2,
  );
  const names = await page.locator("hexfolk-inspector h2").allTextContents();
  const formulas = names.flatMap((name, i) => [
    "--eval",
    `max(people, name = "${name}", id = ${i + 1})`,
  ]);
  expect(runNatively("tribe", ...formulas).values).toEqual([1, 1]);
  await expect(page.getByRole("tab")).toHaveCount(0);
  await expect(page.getByRole("img", { name: "over time" })).toHaveAccessibleName(
    "Stores over time",
  );
  await expect(page.getByRole("group", { name: "Legend" })).toContainText("Rainfall");

  await button(page, "Play").click();
  const { hash } = runNatively("tribe", "--steps", "130");
  await expect.poll(() => status(page)).toEqual({ step: 130, hash, playing: false });
  const laps = await script(page, async (element) => {
    const laps: number[] = [];
    Object.assign(element, { loop: true, speed: "max", show: "needs" });
    await element.play();
    await new Promise((done) =>
      element.addEventListener("seeked", ({ detail }) => laps.push(detail.step) === 3 && done(0)),
    );
    return laps;
  });
  expect(laps).toEqual([100, 100, 100]);
  await expect(page.locator("hexfolk-sections")).toContainText(["hunger", "hunger"]);
  await expect(page.locator("hexfolk-map")).toHaveCSS("opacity", "0");

  await page.getByRole("link", { name: "Then" }).click();
  expect(await status(page)).toMatchObject({ step: 110, playing: false });
  expect(partOf(await share(page), "select")).toBe("person:5");
  await button(page, "Calm").click();
  expect(await evaluate(page, "step + noise")).toBe(110);
  await page.getByRole("link", { name: "Slip" }).click();
  await expect(page.getByText("names nothing to select")).toBeVisible();
  await page.getByRole("link", { name: "Other" }).click();
  expect((await status(page)).hash).toBe(runNatively("#scenario=tribe&seed=9&step=20").hash);
  expect(page.url()).not.toContain("#");

  await script(
    page,
    (element) => Object.assign(element, { show: "wyh, chart:Nope", until: "5" }).id,
  );
  await expect(page.getByText("there is no “wyh” here").first()).toBeVisible();
  await expect(page.getByText("there is no chart “nope”")).toBeVisible();
  await expect(page.getByText("until: `5` is not a step from 21")).toBeVisible();
});

test("Share writes what is on screen as an element, an iframe and Markdown", async ({
  page,
  site,
  blog,
}) => {
  const title = '"><b>[x](y)';
  const parts = `scenario=tribe&step=200&select=person:1&overlay=rainfall&title=${encodeURIComponent(title)}`;
  const moment = await visit(page, `${site.page}#${parts}`);
  await script(page, (element) => element.steer("select=person:2"));
  await page.getByRole("tab", { name: "Needs" }).click();
  await button(page, "Share").click();
  await page.getByRole("group", { name: "Beside" }).getByRole("checkbox").check();
  await page.getByLabel("Play until").selectOption("2000");
  await page.getByLabel("Then loop").check();
  await page.getByText("For a host that strips scripts").click();
  const written = (name: string) => page.getByRole("textbox", { name }).inputValue();
  const [link, element, iframe] = [
    await written("Link"),
    await written("Embed"),
    await written("Iframe"),
  ];
  const markdown = await marked(await written("Markdown"));
  const alt = `${title}, Day 1, 08:40`;

  await page.goto(blog.post(element + iframe + markdown));
  const still = page.getByRole("link", { name: alt, exact: true });
  expect(await still.getAttribute("href")).toBe(link);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  for (const frame of [page, page.frameLocator("iframe")]) {
    const figure = await frame.locator("hex-folk").evaluate(async (it: HexFolkElement) => {
      const { show, select, overlay, until, loop, alt } = it;
      return { show, select, overlay, until, loop, alt, ...(await it.status()) };
    });
    const shown = { show: "map, needs", select: "person:2 person:1", overlay: "rainfall" };
    expect(figure).toEqual({ ...shown, until: "2000", loop: true, alt, ...moment });
    await expect(frame.locator("hexfolk-inspector")).toHaveCount(2);
  }
});
