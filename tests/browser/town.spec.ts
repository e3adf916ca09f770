import type { Page } from "@playwright/test";
import { runNatively } from "./rig/cli";
import { evaluate, partOf, script, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, MIDDLE, openDrawer, placeOne } from "./rig/map";

const TOWN = "scenario=town";

/** Steps in a game day. */
const DAY = 7200;

async function pass(page: Page, steps: number): Promise<void> {
  await script(
    page,
    async (element, more) => element.seek((await element.evaluate("step")) + more),
    steps,
  );
}

test("a bakery ordered with the pointer is finished, and then demolished", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#${TOWN}&step=0`);
  await openDrawer(page, "Build");
  await page.getByRole("button", { name: /^Bakery/ }).click();
  const place = await placeOne(page, "buildings");
  await button(page, "Inspect").click();
  await page.mouse.click(...place);
  const name = page.getByRole("region", { name: "Inspector" }).getByRole("heading", { level: 2 });
  await expect(name).toContainText(/bakery/i);
  const id = partOf(await share(page), "select")?.replace("building:", "");
  const finished = (): Promise<number> =>
    evaluate(page, `count(buildings, id = ${id} and stage = "standing")`);
  expect(await finished()).toBe(0);

  await pass(page, 4 * DAY);
  expect(await finished()).toBe(1);

  await openDrawer(page, "Build");
  await page.locator("hexfolk-build").getByRole("button", { name: "Demolish" }).click();
  await page.mouse.click(...place);
  await pass(page, 2 * DAY);
  await expect(name).toHaveText("Not here");
  expect(runNatively(await share(page)).hash).toBe((await status(page)).hash);
});

test("an order that cannot be carried out is refused with the reason", async ({ page, site }) => {
  const before = await visit(page, `${site.page}#${TOWN}&step=0&camera=0,0,60`);
  await openDrawer(page, "Build");
  await page.mouse.click(MIDDLE[0] + 60, MIDDLE[1] + 60);
  await expect(page.locator("hexfolk-toast")).toContainText(/sea|water/);
  await expect(page.getByRole("application").locator("canvas")).toHaveCSS("cursor", "not-allowed");

  await button(page, "Demolish").click();
  await page.mouse.click(MIDDLE[0] + 60, MIDDLE[1] + 60);
  await expect(page.locator("hexfolk-toast")).toContainText("no building");
  expect(await status(page)).toEqual(before);
});

test("the Builders change the ground where it is ordered", async ({ page, site }) => {
  await visit(page, `${site.page}#${TOWN}&step=0`);
  const sand = (): Promise<number> => evaluate(page, 'count(hexes, terrain = "sand")');
  const before = await sand();
  await openDrawer(page, "Build");
  await page.locator("hexfolk-build .ground").getByRole("button", { name: "sand" }).click();
  for (const across of [0, 120, 240]) await page.mouse.click(MIDDLE[0] + across, MIDDLE[1] + 200);
  expect(await sand()).toBe(before);
  await pass(page, DAY);
  expect(await sand()).toBeGreaterThan(before);
});

test("someone is fired and hired from her card", async ({ page, site }) => {
  await visit(page, `${site.page}#${TOWN}&step=600&select=person:0`);
  await page.getByRole("tab", { name: "Work" }).click();
  const work = page.locator("hexfolk-sections");
  const fire = work.getByRole("button", { name: /^Fire/ });
  await fire.click();
  await expect(fire).toHaveCount(0);
  await work.getByRole("button", { name: /^Hire/ }).first().click();
  await expect(fire).toBeVisible();
});

test("the Why tab is there from the first, so that the others do not shift", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#${TOWN}&step=600`);
  await script(page, async (element) => {
    // With no more frames, the map never begins on the explanation.
    const last = new Promise(requestAnimationFrame);
    window.requestAnimationFrame = () => 0;
    await last;
    await element.steer("select=person:0");
  });
  await expect(page.getByRole("tab").first()).toHaveText("Why");
  await expect(page.getByRole("tabpanel")).toContainText("Replaying");
});

test("the family tree leads from person to person", async ({ page, site }) => {
  await visit(page, `${site.page}#${TOWN}&step=${20 * DAY}`);
  const youngest = await evaluate(page, "max(people, id)");
  await script(page, (element, id) => element.setAttribute("select", `person:${id}`), youngest);
  await page.getByRole("tab", { name: "Family" }).click();
  const child = await page.locator("hexfolk-inspector h2").innerText();
  await page
    .getByRole("list", { name: "Parents", exact: true })
    .getByRole("button")
    .first()
    .click();
  await expect(page.locator("hexfolk-inspector h2")).not.toHaveText(child);
  await expect(page.getByRole("list", { name: "Children", exact: true })).toContainText(child);
});
