import { readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { runNatively } from "./rig/cli";
import { script, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, EARTH, letFramesPass, openDrawer } from "./rig/map";

const QUIET = { type: "set", path: "village.noise", value: 2 };

async function open(page: Page, buffer: Buffer): Promise<void> {
  const choosing = page.waitForEvent("filechooser");
  await button(page, "Open a file").click();
  await (await choosing).setFiles({ name: "run.hexfolk", mimeType: "text/plain", buffer });
}

function isKept(page: Page): Promise<boolean> {
  return page.evaluate(() => Boolean(sessionStorage.getItem("hexfolk-kept")));
}

async function namesKept(): Promise<string[]> {
  const opening = indexedDB.open("hexfolk");
  await new Promise((opened) => opening.addEventListener("success", opened));
  const reading = opening.result.transaction("runs").objectStore("runs").getAll();
  await new Promise((read) => reading.addEventListener("success", read));
  opening.result.close();
  return reading.result.map(({ name }) => name);
}

test("saves pass between the page, the command line and an embed", async ({
  page,
  site,
  embed,
}, info) => {
  await visit(page, `${site.page}#scenario=town&step=900`);
  await script(page, (element, command) => element.send(command), QUIET);
  const saving = page.waitForEvent("download");
  await button(page, "Save").click();
  const file = await (await saving).path();
  await script(page, (element) => element.seek(1500));
  const moment = await status(page);
  expect(runNatively(file, "--steps", "600").hash).toBe(moment.hash);

  const bytes = readFileSync(file);
  const newer = Buffer.from(bytes.toString("latin1").replace(" 1 ", " 9 "), "latin1");
  for (const [cause, damaged] of [
    ["cut short", bytes.subarray(0, -1)],
    ["altered", Buffer.concat([bytes.subarray(0, -9), Buffer.alloc(9)])],
    ["format 9", newer],
  ] as const) {
    await open(page, damaged);
    await expect(page.getByRole("alert")).toContainText(cause);
    expect(await status(page)).toEqual(moment);
  }

  const globe = info.outputPath("earth.hexfolk");
  const { hash } = runNatively(`#${EARTH}`, "--steps", "30", "--save", globe);
  await page.route("**/earth.hexfolk", (route) => route.fulfill({ path: globe }));
  await embed(`<hex-folk src="earth.hexfolk"></hex-folk>`);
  expect(await status(page)).toEqual({ step: 30, hash, playing: false });
  const again = await script(page, async (element) => {
    const saved = await element.save();
    await element.seek(5);
    await element.load(saved);
    return [...saved];
  });
  expect(await status(page)).toMatchObject({ hash });
  writeFileSync(globe, Buffer.from(again));
  expect(runNatively(globe).hash).toBe(hash);
});

test("work outlasts its tab, and what is stored cannot break a visit", async ({
  page,
  site,
  context,
}) => {
  const tab = await context.newPage();
  await visit(tab, `${site.page}#scenario=tribe&seed=kept&step=700`);
  await script(tab, (element, command) => element.send(command), QUIET);
  const moment = await status(tab);
  await expect.poll(() => isKept(tab)).toBe(true);
  await tab.close();

  await visit(page, site.page);
  await button(page, "Go on from there").click();
  await expect.poll(() => status(page)).toEqual(moment);

  await page.goto(new URL("icon.svg", site.page).href);
  await page.evaluate(async () => {
    const opening = indexedDB.open("hexfolk");
    await new Promise((opened) => opening.addEventListener("success", opened));
    const writing = opening.result.transaction("runs", "readwrite");
    writing.objectStore("runs").put({ key: "odd", time: "never" });
    writing.objectStore("runs").put({
      key: "bad",
      name: "Junk",
      time: 9e15,
      workedOn: true,
      save: new Blob(["hexfolk-save 1"]),
    });
    await new Promise((written) => writing.addEventListener("complete", written));
  });
  await visit(page, site.page);
  await button(page, "Go on from there").click();
  await expect(page.getByRole("alert")).toContainText("cut short");
  expect(await status(page)).toMatchObject({ playing: true });
});

test("two tabs that go on from one run both keep their work", async ({ page, site, context }) => {
  await visit(page, `${site.page}#scenario=tribe&step=100`);
  await script(page, (element, command) => element.send(command), QUIET);
  await expect.poll(() => isKept(page)).toBe(true);
  const tab = await context.newPage();
  await visit(tab, site.page);
  await button(tab, "Go on from there").click();
  await expect.poll(() => status(tab)).toEqual(await status(page));
  await script(tab, (element) => element.seek(200));
  await script(tab, (element) => element.send({ type: "set", path: "title", value: "Second" }));
  const names = () => page.evaluate(namesKept);
  await expect.poll(names).toEqual([expect.stringContaining("Second")]);
  await script(page, (element) => element.seek(300));
  await expect.poll(async () => (await names()).length).toBe(2);
  expect(await names()).toContainEqual(expect.stringContaining("Second"));
});

test("a reload offers a run's branches to that run alone", async ({ page, site }) => {
  await visit(page, `${site.page}#scenario=tribe&step=100`);
  await openDrawer(page, "Branches");
  await button(page, "Split in two").click();
  await expect.poll(() => isKept(page)).toBe(true);
  await page.reload();
  await expect(button(page, "Restore it")).toBeVisible();

  await page.getByLabel("Scenario", { exact: true }).selectOption("farmers");
  await expect(page).toHaveURL(/farmers/);
  await page.reload();
  await openDrawer(page, "Branches");
  await expect(page.getByText("Other runs kept")).toBeVisible();
  await expect(button(page, "Restore it")).toBeHidden();
});

test("full storage is named, and the run can still be saved as a file", async ({
  page,
  site,
  context,
}) => {
  const tools = await context.newCDPSession(page);
  await tools.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(site.page).origin,
    quotaSize: 1,
  });
  await visit(page, `${site.page}#scenario=tribe&step=100`);
  await script(page, (element, command) => element.send(command), QUIET);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  const saving = page.waitForEvent("download");
  await button(page, "Save it as a file").click();
  expect(runNatively(await (await saving).path()).hash).toBe((await status(page)).hash);
});

test("a run that has been kept is kept again only once it has changed", async ({ page, site }) => {
  await visit(page, `${site.page}#scenario=tribe&step=100`);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (run) {
      document.body.dataset.kept = `${Number(document.body.dataset.kept ?? 0) + 1}`;
      return put.call(this, run);
    };
  });
  await script(page, (element, command) => element.send(command), QUIET);
  await expect(page.locator("body")).toHaveAttribute("data-kept", "1");
  // A forecast refreshes the panels like this, and a tab that is hidden keeps its run at once.
  const refreshAndHide = () =>
    page.locator("hexfolk-map").evaluate((map) => {
      Reflect.get(map, "world").refresh();
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
  await refreshAndHide();
  await letFramesPass(page, 30);
  await expect(page.locator("body")).toHaveAttribute("data-kept", "1");
  await script(page, (element) => element.seek(200));
  await refreshAndHide();
  await expect(page.locator("body")).toHaveAttribute("data-kept", "2");
});
