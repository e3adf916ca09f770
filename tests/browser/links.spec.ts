import { randomBytes } from "node:crypto";
import { runNatively } from "./rig/cli";
import { evaluate, partOf, script, share, status, visit, withPart } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, letFramesPass } from "./rig/map";

const QUIET = { type: "set", path: "village.noise", value: 2 };

test("the page and the command line agree on the default run", async ({ page, site }) => {
  const { hash } = await visit(page, `${site.page}#step=600`);
  expect(runNatively("village", "--steps", "600").hash).toBe(hash);
});

test("a link written by hand works with ? as with #, and plays if it says so", async ({
  page,
  site,
}) => {
  const parts = "scenario=tribe&seed=42&set=village.people=7&set=village.noise=0&step=120";
  const opened = await visit(page, `${site.page}#${parts}`);
  expect(opened).toMatchObject({ step: 120, playing: false });
  expect(await evaluate(page, "count(people)")).toBe(7);
  expect(await visit(page, `${site.page}?${parts}`)).toEqual(opened);
  expect(await visit(page, `${site.page}#${parts}&play`)).toMatchObject({ playing: true });
});

test("a shared link holds the moment, camera and selection in Firefox and natively", async ({
  page,
  site,
  firefox,
}) => {
  await visit(page, `${site.page}#seed=shared&step=700&select=person:4`);
  await script(page, (element, command) => element.send(command), QUIET);
  await script(page, (element) => element.seek(2000));
  const unmoved = partOf(await share(page), "camera");
  await page.mouse.move(500, 300);
  await page.mouse.down();
  await page.mouse.move(380, 390);
  await page.mouse.up();
  const link = await share(page);
  expect(partOf(link, "camera")).not.toBe(unmoved);

  const moment = await status(page);
  expect(await visit(firefox, link)).toEqual(moment);
  expect(await share(firefox)).toBe(link);
  expect(runNatively(link)).toMatchObject({ step: moment.step, hash: moment.hash });

  await script(firefox, (element) => element.seek(2500));
  expect(await visit(page, await share(firefox))).toEqual(await status(firefox));
  await expect(page.getByRole("region", { name: "Inspector" })).toBeVisible();
});

test("a run that outgrows a link says so, and offers a save in its place", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#scenario=tribe&step=1`);
  await script(page, (element) =>
    element.send({ type: "miracle", says: "a".repeat(9 << 20), commands: [] }),
  );
  await expect(page.getByText("no address holds its latest changes")).toBeVisible();
  expect(page.url()).not.toContain("with=");
  await expect(share(page)).rejects.toThrow("only as a save");
  await button(page, "Share").click();
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveCount(0);
  const saving = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  expect((await saving).suggestedFilename()).toMatch(/\.hexfolk$/);
});

test("the address keeps up without adding to history, and survives a reload", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}?seed=kept`);
  const entries = await page.evaluate(() => history.length);
  await expect.poll(() => Number(partOf(page.url(), "step"))).toBeGreaterThan(150);
  await button(page, "Pause").click();
  await expect(page).toHaveURL(await share(page));
  expect(await page.evaluate(() => history.length)).toBe(entries);

  const moment = await status(page);
  await page.reload();
  expect(await status(page)).toEqual(moment);
});

test("the address takes in a change that is made while it is being rewritten", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#scenario=tribe&step=1`);
  await script(page, (element) => {
    const { share } = element;
    element.share = async (options) => {
      element.share = share;
      const link = await element.share(options);
      await element.seek(7);
      return link;
    };
    return element.seek(5);
  });
  await expect(page).toHaveURL(/step=7/);
});

test("the page follows its address, and Back undoes the dice", async ({ page, site }) => {
  await visit(page, `${site.page}#seed=first&step=10`);
  await page.goto(`${site.page}#seed=second&step=20`);
  const seed = page.getByRole("textbox", { name: "Seed" });
  await expect(seed).toHaveValue("second");
  const second = await status(page);

  await button(page, "New seed").click();
  await expect(seed).not.toHaveValue("second");
  await expect.poll(() => partOf(page.url(), "seed")).toBe(await seed.inputValue());
  await page.goBack();
  await expect.poll(() => status(page)).toEqual(second);
});

test("a link that was cut short says so", async ({ page, site }) => {
  await visit(page, `${site.page}#step=300`);
  await script(page, (element, command) => element.send(command), QUIET);
  const link = await share(page);
  const inCommands = link.indexOf("with=") + "with=".length + 12;
  for (const length of [inCommands, link.length - 5]) {
    await page.goto("about:blank");
    await page.goto(link.slice(0, length));
    await expect(page.getByRole("alert")).toContainText("cut short");
  }
});

test("a link from another version opens, and says if the outcome differs", async ({
  page,
  site,
}) => {
  const moment = await visit(page, `${site.page}#step=300`);
  const link = withPart(await share(page), "v", "9999");
  const otherHash = "0".repeat(moment.hash.length);
  expect(await visit(page, withPart(link, "hash", otherHash))).toEqual(moment);
  await expect(page.getByRole("alert")).toContainText(/version.*differ|differ.*version/s);
});

test("a link too long to send is offered as a file that opens again", async ({ page, site }) => {
  await visit(page, `${site.page}#seed=long&step=100`);
  for (let edit = 0; edit < 30; edit++) {
    const value = `# ${randomBytes(300).toString("hex")}\n5`;
    const command = { type: "set", path: "village.actions.stroll.score", value };
    await script(page, (element, json) => element.send(json), command);
    await script(page, (element, step) => element.seek(step), 101 + edit);
  }
  const moment = await status(page);
  await button(page, "Share").click();
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveCount(0);
  const saving = page.waitForEvent("download");
  await button(page, "Save file").click();
  const file = await (await saving).path();
  expect(runNatively(file).hash).toBe(moment.hash);

  await visit(page, `${site.page}#seed=other`);
  const choosing = page.waitForEvent("filechooser");
  await button(page, "Open a file").click();
  await (await choosing).setFiles(file);
  await expect.poll(() => status(page)).toEqual(moment);
});

test("another scenario with the same seed and size shows nothing of the old ground", async ({
  page,
  site,
}) => {
  const rest = "seed=7&step=0";
  await visit(page, `${site.page}#scenario=tribe&${rest}`);
  await letFramesPass(page, 20);
  const kept = await page
    .getByRole("application")
    .locator("canvas")
    .evaluate(async (map: HTMLCanvasElement, link) => {
      const pixels = () =>
        new Uint32Array(
          map.getContext("2d")?.getImageData(0, 0, map.width, map.height).data.buffer ?? [],
        );
      const old = pixels();
      await document.querySelector("hex-folk")?.load(link);
      await new Promise(requestAnimationFrame);
      return pixels().filter((pixel, index) => pixel === old[index]).length / old.length;
    }, `#scenario=famine&${rest}`);
  expect(kept).toBeLessThan(0.3);
});
