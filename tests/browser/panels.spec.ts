import type { Locator } from "@playwright/test";
import { runNatively } from "./rig/cli";
import { evaluate, partOf, script, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, openDrawer } from "./rig/map";

async function enter(field: Locator, text: string): Promise<void> {
  await field.fill(text);
  await field.press("Enter");
}

test("the Why tab ranks the options, and each one's terms add up to its total", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#scenario=tribe&step=2500&select=person:3`);
  const options = page.locator("hexfolk-why").getByRole("listitem", { includeHidden: true });
  await expect(options).toHaveCount(9);
  for (const folded of await page.getByText("not possible now").all()) await folded.click();
  const totals: number[] = [];
  for (const option of await options.all()) {
    await option.getByRole("button").click();
    const terms = await page
      .locator("hexfolk-why .breakdown > .term, hexfolk-why .breakdown > details > .term")
      .evaluateAll((rows) =>
        rows.map((row) => ({
          sign: row.querySelector(".sign")?.textContent,
          value: Number(row.querySelector(".value")?.getAttribute("title")),
        })),
      );
    const total = terms.pop()?.value ?? Number.NaN;
    const worked = terms.reduce((sofar, { sign, value }) => {
      if (sign === "×") return sofar * value;
      if (sign === "÷") return sofar / value;
      return sign === "−" ? sofar - value : sofar + value;
    }, 0);
    expect(worked).toBeCloseTo(total, 3);
    totals.push(total);
  }
  // Options that were folded away are ranked in a list of their own.
  const ranked = totals.slice(
    0,
    await page.locator("hexfolk-why ol").first().locator("li").count(),
  );
  expect(ranked).toEqual(ranked.toSorted((a, b) => b - a));
});

test("the town centre lists what is known, and an entry selects its place", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#step=7200&select=building:0`);
  await page.locator("hexfolk-sections").getByRole("button").first().click();
  await expect.poll(async () => partOf(await share(page), "select")).toMatch(/^node:/);
});

test("Follow keeps the camera on a person until the map is moved", async ({ page, site }) => {
  await visit(page, `${site.page}#step=300&select=person:1`);
  await button(page, "Follow").click();
  await expect(button(page, "Follow")).toHaveAttribute("aria-pressed", "true");
  const before = partOf(await share(page), "camera");
  await script(page, (element) => element.seek(2000));
  await expect.poll(async () => partOf(await share(page), "camera")).not.toBe(before);
  await page.getByRole("application").press("ArrowLeft");
  await expect(button(page, "Follow")).toHaveAttribute("aria-pressed", "false");
});

test("settings take either decimal mark, and a bad one changes nothing", async ({ page, site }) => {
  await visit(page, `${site.page}#step=100`);
  const expected = runNatively(await share(page), "--set", "village.noise=2.5").hash;
  await button(page, "Rules").click();
  const noise = page.getByRole("textbox", { name: "Noise", exact: true });
  await enter(noise, "2,5");
  await expect(noise).toHaveValue("2.5");
  const refusal = page.locator("hexfolk-settings").getByRole("alert");

  await enter(noise, "1,000");
  await expect(refusal).toContainText("could be 1000 or 1");
  expect(await status(page)).toMatchObject({ hash: expected });
});

test("the noise dial is a command, and new founders start a run that can be undone", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#step=100`);
  const expected = runNatively(await share(page), "--set", "village.noise=0").hash;
  await button(page, "Rules").click();
  await page.getByRole("slider", { name: "Noise dial" }).press("Home");
  const quiet = await status(page);
  expect(quiet.hash).toBe(expected);

  await enter(page.getByRole("textbox", { name: "People per settlement" }), "9");
  expect(await evaluate(page, "step + count(people)")).toBe(9);
  await button(page, "Return to the old future").click();
  await expect.poll(() => status(page)).toEqual(quiet);
});

test("lifting the fog changes the picture and not the run", async ({ page, site }) => {
  const moment = await visit(page, `${site.page}#step=0`);
  await button(page, "Overlays").click();
  const corner = { clip: { x: 1000, y: 60, width: 200, height: 200 } };
  const foggy = await page.screenshot(corner);
  await page.getByRole("checkbox", { name: "Shade unexplored land" }).uncheck();
  await expect.poll(async () => foggy.equals(await page.screenshot(corner))).toBe(false);
  expect(await status(page)).toEqual(moment);
});

test("the formula box answers with a breakdown, or points at the mistake", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#set=village.people=8&step=0`);
  await button(page, "Formula").click();
  const box = page.locator("hexfolk-formula");
  await box.getByRole("textbox").fill("# heads\n2 * count(people)\n# spare\n+ 1");
  await expect(box.locator(".sum .value")).toHaveText("17");
  await box.getByText("heads", { exact: true }).click();
  await expect(box.locator(".inside .value").getByText("8", { exact: true })).toBeVisible();
  await box.getByRole("textbox").fill("mean(people, hungr)");
  await expect(box.getByRole("status")).toContainText("did you mean `hunger`");
});

test("the performance panel counts steps, frames and each system's time", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#set=village.people=200`);
  await button(page, "Max").click();
  await button(page, "Performance").click();
  const panel = page.locator("hexfolk-performance");
  await expect(panel.getByRole("definition")).toHaveText([/[1-9]/, /[1-9]/, /[1-9]/]);
  await expect(panel.getByRole("list")).toContainText(/[1-9]/);
});

test("a small laptop shows every tool and store, and a phone's drawer leaves the middle in view", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#scenario=town&step=0`);
  for (const [width, height] of [
    [1366, 768],
    [1440, 660],
    [1280, 580],
  ] as const) {
    await page.setViewportSize({ width, height });
    await expect(button(page, "Performance")).toBeInViewport({ ratio: 1 });
    const stores = page.getByRole("list", { name: "Totals" });
    await expect(stores.locator("b").last()).toBeInViewport({ ratio: 1 });
  }

  await openDrawer(page, "Chronicle");
  await page.setViewportSize({ width: 390, height: 780 });
  await expect(async () => {
    const map = await page.getByRole("application").boundingBox();
    const transport = await page.getByRole("region", { name: "Time" }).boundingBox();
    expect(map && map.y + map.height / 2).toBeLessThan(transport?.y ?? 0);
  }).toPass();
});
