import { runNatively } from "./rig/cli";
import { evaluate, script, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, EARTH } from "./rig/map";

const FAR = 50_000_000;

test("back then forward gives the same hash, across commands too", async ({ page, site }) => {
  await visit(page, `${site.page}#seed=there-and-back&step=500`);
  const before = await status(page);
  await script(page, async (element) => {
    await element.seek(900);
    await element.send({ type: "set", path: "village.noise", value: 3 });
    await element.seek(9000);
  });
  const after = await status(page);

  await script(page, (element) => element.seek(500));
  expect(await status(page)).toEqual(before);
  await script(page, (element) => element.seek(9000));
  expect(await status(page)).toEqual(after);

  await button(page, "Step back").click();
  await expect.poll(() => evaluate(page, "step")).toBe(8999);
  await button(page, "Step forward").click();
  await expect.poll(() => status(page)).toEqual(after);
});

test("a long catch-up shows its progress and stops where it is asked to", async ({
  page,
  site,
}) => {
  await page.goto(`${site.page}#seed=far&step=${FAR}`);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.locator("hexfolk-transport .clock")).not.toContainText("Day 1,");
  await button(page, "Stop here").click();
  await expect(page.getByRole("progressbar")).toBeHidden();

  const { step, hash, playing } = await status(page);
  expect(step).toBeLessThan(FAR);
  expect(playing).toBe(false);
  expect(runNatively("village", "--seed", "far", "--steps", String(step)).hash).toBe(hash);
});

test("a later seek takes over from a long one", async ({ page, site }) => {
  await visit(page, `${site.page}#step=0`);
  await script(page, (element, far) => void element.seek(far), FAR);
  // Long enough for the address bar to have tried to keep up.
  await page.evaluate(() => new Promise((later) => setTimeout(later, 1500)));
  await script(page, (element) => element.seek(40));
  expect(await status(page)).toMatchObject({ step: 40 });
});

test("a mark on the scrubber jumps to its moment", async ({ page, site }) => {
  await visit(page, `${site.page}#step=1234`);
  await script(page, async (element) => {
    await element.send({ type: "set", path: "village.noise", value: 3 });
    await element.seek(6000);
  });
  await button(page, "Set village.noise to 3").click();
  await expect.poll(() => evaluate(page, "step")).toBe(1234);

  // The mark now lies under the thumb, and must not keep it from being dragged.
  await page.mouse.down();
  await page.mouse.move(1100, 750, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => evaluate(page, "step")).toBeGreaterThan(3000);
});

test("a long catch-up is drawn as a time-lapse", async ({ page, site }) => {
  await page.goto(`${site.page}#${EARTH}&step=${FAR}`);
  await expect(page.getByRole("progressbar")).toBeVisible();
  const [map, pictures] = [page.getByRole("application").locator("canvas"), new Set<string>()];
  const look = async () =>
    pictures.add(await map.evaluate((it: HTMLCanvasElement) => it.toDataURL())).size;
  await expect.poll(look, { intervals: [50] }).toBeGreaterThan(5);
  await expect(page.getByRole("progressbar")).toBeVisible();
});
