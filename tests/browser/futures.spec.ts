import { evaluate, partOf, script, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, letFramesPass, openDrawer } from "./rig/map";

test("two branches play on one clock, alike until one is changed, and are charted", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#scenario=tribe&step=2000&select=person:1`);
  await page.getByRole("tab", { name: "Needs" }).click();
  await button(page, "Chart this: Hunger").click();
  const hunger = page.locator("hexfolk-plot").first();
  await expect(hunger).toContainText("mean(people, hunger, id = 1)");
  expect(partOf(await share(page), "chart")).toContain("id = 1");
  await hunger.locator(".u-over").click({ position: { x: 40, y: 20 } });
  await expect.poll(() => evaluate(page, "step")).toBeLessThan(1000);
  const then = await evaluate(page, "mean(people, hunger, id = 1)");
  await expect
    .poll(async () => Number(await hunger.locator("b").textContent()))
    .toBeCloseTo(then, 1);
  await button(page, "Deselect").click();

  await openDrawer(page, "Branches");
  await button(page, "Split in two").click();
  await script(page, (element) => element.seek(4000));
  const old = page.getByRole("region", { name: "Branch 1" });
  await expect(old).toContainText("24 people, identical");
  const unchanged = await status(page);

  await script(page, async (element) => {
    await element.send({ type: "place_person", at: [22, 25] });
    await element.seek(4500);
  });
  await expect(old).toContainText(/24 people\s*$/);
  await expect(page.getByRole("list", { name: "Other branches" })).toContainText(
    "Without: Placed a person",
  );
  await openDrawer(page, "Charts");
  await expect(page.locator("hexfolk-plot", { hasText: "Alive" })).toContainText(/25\s+against 24/);
  await button(page, "Swap the branches").click();
  expect(await evaluate(page, "step + count(people)")).toBe(4524);
  await script(page, (element) => element.seek(4000));
  expect(await status(page)).toEqual(unchanged);
  await button(page, "Stop comparing").click();
  await expect(page.locator("hexfolk-compare")).toHaveCount(0);
});

test("a run goes ahead unseen and tells its story, whose entries and notes lead back", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#scenario=tribe&set=village.needs.health.change=-1&step=0`);
  await openDrawer(page, "Chronicle");
  await button(page, "Run ahead a day").click();
  await expect(page.getByRole("article")).toContainText("died of starvation");
  await expect(page.getByRole("article")).toContainText("Set village.needs.health.change to -1");
  expect(await evaluate(page, "step")).toBe(7200);

  await page.getByRole("tab", { name: "Entries" }).click();
  const entries = page.getByRole("list", { name: "Entries" }).getByRole("button");
  await page.getByRole("searchbox", { name: "Find an entry" }).fill("Death starv");
  await expect(entries).toHaveCount(await evaluate(page, "deaths"));
  await page.getByRole("combobox", { name: "Entries to list" }).selectOption("Turning points");
  await expect(entries).toHaveCount(0);
  await page.getByRole("combobox", { name: "Entries to list" }).selectOption("Notable");
  await entries.last().click();
  await expect(page.getByRole("region", { name: "Inspector" })).toContainText("Died of starvation");
  const moment = await status(page);
  expect(moment.step).toBeLessThan(7200);

  await page.getByRole("tab", { name: "Notes" }).click();
  await page.getByRole("textbox", { name: "Title" }).fill("Lean years");
  await page.getByRole("textbox", { name: "Note" }).fill("<b>The first</b> to go");
  await page.getByRole("button", { name: "Pin to" }).click();
  expect(await visit(page, await share(page))).toEqual(moment);
  await expect(page.getByRole("note")).toHaveText(/Lean years\s+<b>The first<\/b> to go/);
});

test("a chart that is refused says why until it is mended", async ({ page, site }) => {
  await visit(page, `${site.page}#scenario=tribe&step=200`);
  await openDrawer(page, "Charts");
  const [field, refusal] = [
    page.getByLabel("Formula to chart"),
    page.locator("hexfolk-charts .refusal"),
  ];
  await field.fill("max(people, agee)");
  await field.press("Enter");
  await script(page, (element) => element.seek(300));
  await letFramesPass(page, 5);
  await expect(refusal).toContainText("agee");
  await field.fill("max(people, age)");
  await field.press("Enter");
  await expect(page.locator("hexfolk-plot").first()).toContainText("max(people, age)");
  await expect(refusal).toHaveCount(0);
});

test("charts that are closed stop filling in the past", async ({ page, site }) => {
  await visit(page, `${site.page}#scenario=tribe&step=144000`);
  await openDrawer(page, "Charts");
  const charts = await page.locator("hexfolk-charts").evaluateHandle((panel) => {
    // A rendering is due as it goes.
    Reflect.get(panel, "requestUpdate").call(panel);
    panel.remove();
    return panel;
  });
  const filled = () => charts.evaluate((panel) => Reflect.get(panel, "filled"));
  const before = await filled();
  await letFramesPass(page, 40);
  expect(await filled()).toBe(before);
});
