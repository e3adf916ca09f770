import { runNatively } from "./rig/cli";
import { evaluate, script, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, EARTH, openDrawer } from "./rig/map";

const PLAGUE = {
  type: "set",
  path: "village.stats.spared",
  value: { start: 1, max: 1, fatal: "plague", change: "-9 * (id % 2)" },
};

const SIZE = "sum(populations, size, id = 0)";

test("a population is visited and left, and every panel follows", async ({ page, site }) => {
  await visit(page, `${site.page}#${EARTH}&step=30&select=population:0&overlay=rainfall`);
  const before = await evaluate(page, SIZE);
  const [card, transport] = [
    page.getByRole("region", { name: "Visit" }),
    page.locator("hexfolk-transport"),
  ];
  const timeline = page.getByRole("slider", { name: "Timeline" });
  await openDrawer(page, "Performance");
  await button(page, "Visit the Oru").evaluate((visit: HTMLElement) => {
    // A second press, while the village is founded, does nothing.
    visit.click();
    visit.click();
  });
  await expect(card).toContainText("Visiting the Oru");
  await expect(page.getByText("nobody is selected")).toHaveCount(0);
  await expect(page.getByRole("region", { name: "Performance" })).toContainText("Think");
  await expect.poll(() => evaluate(page, "step")).toBeGreaterThan(5);

  await script(
    page,
    async (element, plague) => {
      await element.pause();
      await element.seek(630);
      await element.send(plague);
      await element.seek(830);
    },
    PLAGUE,
  );
  const survival = await evaluate(page, "count(people) / founders");
  await expect(card).toContainText(`Size −${Math.round(100 * (1 - survival))}%`);
  await expect(timeline).toHaveValue("800");
  await openDrawer(page, "Chronicle");
  await expect(page.getByRole("list", { name: "Entries" })).toContainText("died of plague");
  await openDrawer(page, "Charts");
  await expect(page.getByRole("img", { name: "Food over time" })).toBeVisible();
  const [inside, link] = [await status(page), await share(page)];
  expect(runNatively(link).hash).toBe(inside.hash);

  await button(page, "Back to the globe").click();
  await expect(page.getByRole("alert")).toContainText("size went from");
  await expect(page.getByRole("img", { name: "Peoples over time" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Inspector" })).toContainText("Oru");
  await expect(page.getByRole("group", { name: "Legend" })).toContainText("Rainfall");
  await expect(transport).toContainText("Turn 30");
  expect(await evaluate(page, SIZE)).toBeCloseTo(before * survival);

  // The globe's timeline passes over the visit, and its mark leads into it.
  await timeline.press("ArrowRight");
  await expect.poll(async () => (await status(page)).step).toBe(840);
  await button(page, "Visited a village").click();
  await expect(transport).toContainText("Step 0");
  await button(page, "Step back").click();
  await expect(transport).toContainText("Turn 29");
  await expect(card).toBeHidden();

  // A branch that stays on the globe plays beside one that is in the village.
  await script(page, (element) => element.send({ type: "set", path: "title", value: "No visit" }));
  await openDrawer(page, "Branches");
  await button(page, "Side by side with branch 1").click();
  await script(page, (element) => element.seek(45));
  await button(page, "Swap the branches").click();
  await expect(transport).toContainText("Step 15");

  await script(page, (element, address) => element.load(address), link);
  expect(await status(page)).toEqual(inside);
  await expect(card).toBeVisible();
  expect(await share(page)).toBe(link);
});

test("an embed visits by script, and a save made there opens there", async ({ page, embed }) => {
  await embed(`<hex-folk link="#${EARTH}&step=5"></hex-folk>`);
  const [scales, saved, loaded] = await script(page, async (element) => {
    const heard: string[] = [];
    element.addEventListener("scale", (event) => heard.push((event as CustomEvent).detail.scale));
    await element.send({ type: "visit", at: [2, 36.5] });
    await element.seek(305);
    const [file, inside] = [await element.save(), await element.status()];
    await element.send({ type: "leave" });
    await element.load(file);
    return [heard, inside, await element.status()];
  });
  expect([scales, loaded]).toEqual([["village", "world"], saved]);
  await button(page, "Back to the globe").click();
  await expect(button(page, "Visit the Oru")).toBeVisible();
  expect(await evaluate(page, "turn")).toBe(5);
});

test("on a slow machine a visit begins at the turn at which it was sent", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#${EARTH}&step=30`);
  await page.locator("hex-folk").evaluate((element) => element.setAttribute("speed", "16"));
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const sent = await script(page, async (element) => {
    await element.play();
    const turn = await element.evaluate("turn");
    await element.send({ type: "visit", at: [2, 36.5] });
    await element.send({ type: "leave" });
    const after = await element.evaluate("turn");
    await element.pause();
    return after - turn;
  });
  expect(sent).toBe(0);
  expect((await status(page)).hash).toBe(runNatively(await share(page)).hash);
});
