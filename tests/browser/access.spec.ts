import type { Page } from "@playwright/test";
import { expectAccessible } from "./rig/access";
import { evaluate, partOf, script, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, EARTH, openDrawer } from "./rig/map";

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

async function camera(page: Page): Promise<number[]> {
  return (partOf(await share(page), "camera") ?? "").split(",").map(Number);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ page, site, embed }) => {
    // Without animations, no panel is judged while it is still fading in.
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visit(page, `${site.page}#step=9000&select=person:1`);
    await expect(page.locator("hexfolk-why").getByRole("listitem").first()).toBeVisible();
    for (const name of [
      "Paint",
      "Place",
      "God",
      "Overlays",
      "Rules",
      "Charts",
      "Chronicle",
      "Branches",
      "Luck",
      "Stops",
      "Formula",
      "Performance",
    ]) {
      await openDrawer(page, name);
      await expectAccessible(page);
    }
    await button(page, "Share").click();
    await expect(page.getByRole("dialog")).toBeVisible();
    await expectAccessible(page);
    await page.getByRole("tab", { name: "Export" }).click();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await page.getByRole("tab", { name: "Needs" }).click();
    await expectAccessible(page);

    await visit(page, `${site.page}#scenario=town&step=600&select=person:0`);
    await openDrawer(page, "Build");
    await page.getByRole("tab", { name: "Family" }).click();
    await expectAccessible(page);

    await embed(`<hex-folk step="300"></hex-folk><hex-folk scenario="nowhere"></hex-folk>`);
    await expect(button(page, "Look closer")).toBeVisible();
    await expect(button(page, "Open the default world")).toBeVisible();
    await expectAccessible(page);
  });
}

test("the keyboard keeps its place, and is told what it has selected", async ({ page, site }) => {
  await visit(page, `${site.page}#scenario=tribe&step=100`);
  const map = page.getByRole("application");
  await map.press("n");
  const name = await page.getByRole("region", { name: "Inspector" }).locator("h2").innerText();
  await expect(page.locator("hexfolk-map [aria-live]")).toContainText(name);

  const stop = { type: "set", path: "village.stops.soon", value: { step: 110 } };
  await script(page, (element, stop) => element.send(stop).then(() => element.play()), stop);
  const halt = page.getByText("fired at step 110");
  await expect(halt).toBeVisible();
  await page.getByRole("slider", { name: "Timeline" }).press("Space");
  await expect(halt).toBeHidden();

  await button(page, "Stops").press("Enter");
  await button(page, "Remove soon").press("Enter");
  await expect(page.getByRole("region", { name: "stops" })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(button(page, "Stops")).toBeFocused();

  await script(page, (element) => element.pause().then(() => element.seek(50)));
  await script(page, (element) => element.send({ type: "set", path: "village.noise", value: 1 }));
  await button(page, "Dismiss").press("Enter");
  await expect(map).toBeFocused();

  await button(page, "Rules").press("Enter");
  await page.getByRole("tab", { name: "Whole file" }).press("Enter");
  await page.getByRole("textbox", { name: "Scenario file" }).press("Escape");
  await expect(button(page, "Rules")).toBeFocused();
});

test("the keyboard alone moves, selects, steps, scrubs and places", async ({ page, site }) => {
  await visit(page, `${site.page}#step=100`);
  const map = page.getByRole("application");
  await expect(map).toHaveAccessibleDescription(/Day 1.*daylight.*people alive/);
  await page.keyboard.press("Tab");
  await expect(map).toBeFocused();
  await expect(page.getByText("Arrows move")).toBeVisible();

  const [x = 0, , width = 0] = await camera(page);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("+");
  await expect.poll(async () => (await camera(page))[0]).toBeGreaterThan(x);
  await expect.poll(async () => (await camera(page))[2]).toBeGreaterThan(width);

  await page.keyboard.press("n");
  await page.keyboard.press("n");
  expect(partOf(await share(page), "select")).toMatch(/^person:/);
  await page.getByRole("tab", { name: "Why" }).press("ArrowRight");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Information");
  await page.keyboard.press("Escape");
  expect(partOf(await share(page), "select")).toBeNull();
  await expect(map).toBeFocused();
  await button(page, "Stops").press("Enter");
  await expect(page.getByRole("region", { name: "Stops" })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(button(page, "Stops")).toBeFocused();

  await map.press(".");
  expect(await evaluate(page, "step")).toBe(101);
  await page.getByRole("slider", { name: "Timeline" }).press("ArrowRight");
  expect(await evaluate(page, "step")).toBe(401);

  await visit(page, `${site.page}#step=100&set=village.people=4&select=person:1`);
  await button(page, "Follow").press("Enter");
  await button(page, "Place").press("Enter");
  await button(page, "Person").press("Enter");
  await expect(map).toBeFocused();
  await expect(async () => {
    await map.press("Enter");
    expect(await evaluate(page, "count(people)")).toBe(5);
  }).toPass();
  await map.press(" ");
  expect(await status(page)).toMatchObject({ playing: true });
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, reducedMotion: "reduce" });

  test("a tap on the map presses nothing that the sheet lifts under it", async ({ page, site }) => {
    await visit(page, `${site.page}#step=300&select=hex:0`);
    const lifted = await page.getByRole("slider", { name: "Timeline" }).boundingBox();
    await button(page, "Deselect").tap();
    await expect(page.locator("hexfolk-inspector")).toBeHidden();
    await page.touchscreen.tap((lifted?.x ?? 0) + 60, (lifted?.y ?? 0) + (lifted?.height ?? 0) / 2);
    await expect(page.getByRole("region", { name: "Inspector" })).toBeVisible();
    await expect(page.getByRole("application")).toBeFocused();
    expect(await status(page)).toMatchObject({ step: 300, playing: false });
  });

  test("a tap opens the sheet, and the tools are in the menu", async ({ page, site }) => {
    await visit(page, `${site.page}#step=300`);
    await page.touchscreen.tap(195, 300);
    const sheet = page.getByRole("region", { name: "Inspector" });
    await expect(sheet).toBeVisible();
    const box = await sheet.boundingBox();
    expect(box).toMatchObject({ x: 0, width: 390 });
    await button(page, "Enlarge").tap();
    await expect.poll(async () => (await sheet.boundingBox())?.y).toBeLessThan(box?.y ?? 0);
    await expectAccessible(page);

    await expect(button(page, "Rules")).toBeHidden();
    await button(page, "Menu").tap();
    await expectAccessible(page);
    await button(page, "Step back").tap();
    expect(await evaluate(page, "step")).toBe(299);
    await button(page, "Rules").tap();
    await expect(page.getByRole("slider", { name: "Noise dial" })).toBeInViewport();
    for (const name of ["Menu", "Share", "Play", "Speed: 1×"]) {
      await expect(button(page, name)).toBeInViewport({ ratio: 1 });
    }
    await page.getByText("Traits", { exact: true }).scrollIntoViewIfNeeded();
    await expect(button(page, "Close rules")).toBeInViewport();

    await button(page, "Close rules").tap();
    await script(page, (element) => element.steer("select=person:1"));
    await expect(sheet.getByText("Why it won")).toBeVisible();
    for (const tall of ["false", "true"]) {
      await button(page, "Enlarge").tap();
      await expect(button(page, "Enlarge")).toHaveAttribute("aria-expanded", tall);
    }
    await expect(sheet.getByText("Why it won"), "the tap fell on nothing else").toBeVisible();
  });

  test("a finger turns the globe, whose controls are accessible", async ({ page, site }) => {
    await visit(page, `${site.page}#${EARTH}&step=60&overlay=rainfall`);
    await page.getByText("Peoples", { exact: true }).tap();
    await expectAccessible(page);
    const [before = 0] = await camera(page);
    const screen = await page.context().newCDPSession(page);
    const finger = (x: number) => [{ x, y: 500 }];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: finger(250) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: finger(150) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(async () => (await camera(page))[0]).toBeGreaterThan(before);
  });

  test("two fingers zoom the map", async ({ page, site }) => {
    await visit(page, `${site.page}#step=0`);
    await expect(page.getByRole("application")).toBeVisible();
    const [, , before = 0] = await camera(page);
    const screen = await page.context().newCDPSession(page);
    const fingers = (apart: number) => [195 - apart, 195 + apart].map((x) => ({ x, y: 300 }));
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(60) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(async () => (await camera(page))[2]).toBeCloseTo(before * 1.5, 0);
    expect(partOf(await share(page), "select")).toBeNull();
  });
});
