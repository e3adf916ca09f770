import type { Page } from "@playwright/test";
import { runNatively } from "./rig/cli";
import { evaluate, partOf, script, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, drag, EARTH, MIDDLE, placeOne, retype } from "./rig/map";

function downloads(page: Page): () => string[] {
  const names: string[] = [];
  page.on("request", (request) => {
    names.push(
      ...(request
        .url()
        .match(/\w+(?=-[\w-]+\.(lzma|bin)$)/)
        ?.slice(0, 1) ?? []),
    );
  });
  return () => names;
}

test("a village fetches nothing of the globe, and only the Earth fetches its layers", async ({
  page,
  site,
}) => {
  const fetched = downloads(page);
  await visit(page, `${site.page}#step=60`);
  await button(page, "Paint").click();
  await expect(button(page, "Undo")).toBeVisible();
  await expect.poll(fetched).toEqual(["village", "panels", "god"]);

  await script(page, (element) => element.load("#scenario=planet&set=world.resolution=2&step=5"));
  await expect(page.getByText("Turn 5")).toBeVisible();
  expect(fetched()).toEqual(["village", "panels", "god", "world"]);

  await page.getByRole("combobox", { name: "Scenario" }).selectOption("earth");
  await expect(page.getByText("Data: NASA")).toBeVisible();
  await expect.poll(() => evaluate(page, "turn")).toBeGreaterThan(3);
  expect(fetched()).toEqual(["village", "panels", "god", "world", "earth"]);

  await page.getByRole("combobox", { name: "Scenario" }).selectOption("tribe");
  await expect(page.locator("hexfolk-transport")).toContainText("Day 1");
});

test("a globe that cannot be fetched or is refused keeps the village", async ({ page, site }) => {
  const village = await visit(page, `${site.page}#step=60`);
  await page.goto(`${site.page}#scenario=planet&set=world.resolution=9`);
  await expect(page.getByRole("alert")).toContainText("world.resolution");
  await page.route("**/*.bin", (route) => route.fulfill({ status: 503 }));
  await page.goto(`${site.page}#${EARTH}`);
  await expect(page.getByRole("alert")).toContainText(/earth.*503/);
  expect(await status(page)).toEqual(village);
});

test("the globe turns by either button and by keys", async ({ page, site }) => {
  await visit(page, `${site.page}#${EARTH}&step=0`);
  await expect(page.getByRole("application")).toBeVisible();
  const longitude = async (): Promise<number> =>
    Number.parseFloat(partOf(await share(page), "camera") ?? "");
  for (const turn of [
    () => drag(page, MIDDLE, [540, 400], "left"),
    () => drag(page, MIDDLE, [540, 400], "right"),
    () => page.getByRole("application").press("ArrowRight"),
  ]) {
    const before = await longitude();
    await turn();
    expect(await longitude()).toBeGreaterThan(before);
  }
  expect(partOf(await share(page), "select")).toBeNull();
});

test("a people leads to a population, which says why it moved and where to", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#${EARTH}&step=80`);
  await page.getByRole("list", { name: "Peoples" }).getByRole("button").first().click();
  await page.getByRole("tab", { name: "Populations" }).click();
  await page.locator("hexfolk-sections").getByRole("button").first().click();
  await page.getByRole("tab", { name: "Why" }).click();

  const why = page.locator("hexfolk-why");
  await expect(why.getByRole("listitem").nth(4)).toBeVisible();
  await expect(why).toContainText("Food");
  await expect(why.getByText("Noise", { exact: true })).toHaveCount(0);
  await button(page, "Go to that hex").click();
  expect(partOf(await share(page), "select")).toMatch(/^hex:/);
});

test("a placed people, the overlay, the flat map and the colours travel in a link", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#${EARTH}&step=20`);
  await button(page, "Place").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Kemmet");
  await page.getByRole("textbox", { name: "People" }).fill("0");
  await expect(page.getByText("People: it needs one at least.")).toBeVisible();
  await page.getByRole("textbox", { name: "People" }).fill("90000");
  await page.getByLabel("Colour", { exact: true }).fill("#123456");
  await placeOne(page, "identities");
  await button(page, "Inspect").click();
  const largest = page.getByRole("list", { name: "Peoples" }).getByRole("button").first();
  await expect(largest).toContainText("Kemmet");
  await expect(largest.locator("path")).toHaveAttribute("fill", "#123456");

  const moment = await status(page);
  await button(page, "Reshuffle colours").click();
  await expect(largest.locator("path")).not.toHaveAttribute("fill", "#123456");
  await button(page, "Overlays").click();
  const first = page.locator("hexfolk-overlays .choices button").nth(1);
  await first.click();
  await expect(first).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("checkbox", { name: "Flat map" }).check();
  await button(page, "Zeal").click();
  const legend = page.getByRole("group", { name: "Legend" });
  await expect(legend).toContainText(/Zeal\s*0\s*1.5/);

  const formula = page.getByRole("textbox", { name: "Colour by a formula" });
  await formula.fill("rainfal");
  await formula.press("Enter");
  await expect(page.locator("hexfolk-overlays").getByRole("alert")).toContainText("`rainfall`");
  await formula.fill("3 + 4 * land");
  await formula.press("Enter");
  await expect(legend).toContainText(/land\s*3\s*7/);

  const link = await share(page);
  expect(["flat", "shuffle"].map((name) => partOf(link, name))).not.toContain(null);
  expect(await visit(page, link)).toEqual(moment);
  expect(await share(page)).toBe(link);
  await expect(legend).toContainText("3 + 4 * land");
  expect(runNatively(link).hash).toBe(moment.hash);
});

test("the rule editor takes a world's formula as its lines", async ({ page, site }) => {
  await visit(page, `${site.page}#${EARTH}&step=0`);
  await button(page, "Rules").click();
  await page.getByRole("searchbox").fill("migration");
  await page.getByTitle("Edit world.migration.score").click();
  const value = page.getByRole("textbox", { name: "world.migration.score" });
  await expect(value).toHaveText(/^# Food/);
  await retype(value, "# Nobody leaves\n0");
  await button(page, "Apply").click();
  await script(page, (element) => element.seek(40));
  expect(await evaluate(page, "count(populations)")).toBe(1);
});
