import type { Page } from "@playwright/test";
import { evaluate, partOf, script, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, EARTH } from "./rig/map";

async function addStop(page: Page, kind: string, fields: Record<string, string>): Promise<void> {
  await page.getByRole("combobox", { name: "Stop when" }).selectOption(kind);
  for (const [name, text] of Object.entries(fields)) {
    await page.getByRole("textbox", { name, exact: true }).fill(text);
  }
  await button(page, "Add").click();
}

function playUntilStopped(page: Page): Promise<{ name: string; step: number; subject?: string }> {
  return script(page, (element) => {
    element.setAttribute("speed", "max");
    element.play();
    return new Promise<never>((stopped) => {
      element.addEventListener("stopped", (event) => stopped((event as CustomEvent).detail));
    });
  });
}

test("a village halts on the very step, says for whom, and a seek passes by", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#step=0`);
  await button(page, "Stops").click();
  await addStop(page, "below", { Value: "hungr", Limit: "45" });
  await expect(page.locator("hexfolk-stops").getByRole("alert")).toContainText("hungr");
  await addStop(page, "below", { Value: "hunger", Limit: "45" });

  const { name, step, subject } = await playUntilStopped(page);
  expect([name, subject]).toEqual(["below", expect.stringMatching(/^person:/)]);
  expect(await status(page)).toMatchObject({ step, playing: false });
  expect(partOf(await share(page), "select")).toBe(subject);
  await expect(page.locator("hexfolk-toast")).toContainText("hunger");
  expect(await evaluate(page, "min(people, hunger)")).toBeLessThan(45);

  await script(page, (element, to) => element.seek(to), step - 1);
  expect(await evaluate(page, "min(people, hunger)")).toBeGreaterThanOrEqual(45);
  await script(page, (element, to) => element.seek(to), step + 50);
  expect(await evaluate(page, "step")).toBe(step + 50);
});

test("a globe takes every kind of stop point, and each can be removed", async ({ page, site }) => {
  await visit(page, `${site.page}#${EARTH}&step=0`);
  await button(page, "Stops").click();
  const listed = page.locator("hexfolk-stops").getByRole("listitem");
  await button(page, "Remove finite").click();
  await expect(listed).toHaveCount(0);
  await addStop(page, "finite", {});
  await addStop(page, "step", { Step: "3" });
  await addStop(page, "above", { Value: "count(populations)", Limit: "60" });
  await addStop(page, "outside", { Value: "zeal", "By percent": "500" });
  await expect(listed).toHaveText([/above 60/, /not a number/, /500% outside/, /step 3/]);

  expect(await playUntilStopped(page)).toMatchObject({ name: "step", step: 3 });
  expect(await playUntilStopped(page)).toMatchObject({ name: "above" });
  expect(await evaluate(page, "count(populations)")).toBeGreaterThan(60);
});
