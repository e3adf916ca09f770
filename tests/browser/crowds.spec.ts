// A crowd takes many frames to found, save or load, and other things happen meanwhile.
import { writeFileSync } from "node:fs";
import { runNatively } from "./rig/cli";
import { evaluate, script, share, status } from "./rig/element";
import { expect, test } from "./rig/fixtures";

const settlements = (value: number) => ({ type: "set", path: "village.settlements", value });

test("changes of set-up take effect in the order made, however long each takes", async ({
  page,
  embed,
}) => {
  await embed(`<hex-folk scenario="village" set="village.people=5&village.settlements=2"
    dials="village.settlements,Settlements,1,60" controls="full"></hex-folk>`);
  await page.getByRole("slider", { name: "Settlements" }).evaluate((dial) => {
    for (const value of ["60", "2"]) {
      Object.assign(dial, { value }).dispatchEvent(new Event("change"));
    }
  });
  await page.getByRole("button", { name: "Return to the old future" }).click();
  await expect.poll(() => evaluate(page, "count(people)")).toBe(300);

  await script(page, (element, command) => element.send(command), settlements(50));
  expect(await evaluate(page, "count(people)")).toBe(250);
  await script(page, (element) => element.pause());
  expect((await status(page)).hash).toBe(runNatively(await share(page)).hash);
});

test("a dial that is moved while a run is being founded acts on the new run", async ({
  page,
  embed,
}) => {
  await embed(`<hex-folk scenario="village" set="village.people=5&village.settlements=2"
    dials="village.settlements,Settlements,1,60;village.noise,Noise,0,40" controls="full"></hex-folk>`);
  await expect(page.getByRole("slider", { name: "Noise" })).toBeVisible();
  await page.getByRole("slider", { name: /Settlements|Noise/ }).evaluateAll((dials) => {
    for (const dial of dials)
      Object.assign(dial, { value: "39" }).dispatchEvent(new Event("change"));
  });
  await expect.poll(() => evaluate(page, "count(people)")).toBe(195);
  const link = decodeURIComponent(await share(page));
  // Had it gone first, the new run would have begun with it as a setting.
  expect(link).not.toContain("set=village.noise");
  expect(link).toContain("&with=");
});

test("a save is of one moment, though the run plays on while it is made", async ({
  page,
  embed,
}, info) => {
  const crowd = "village.people=5&village.settlements=10";
  await embed(`<hex-folk scenario="village" step="30" set="${crowd}"></hex-folk>`);
  const [link, file] = [await share(page), info.outputPath("crowd.hexfolk")];
  const bytes = await script(page, async (element) => {
    await element.play();
    const saved = await element.save();
    await element.load(saved);
    return [...saved];
  });
  writeFileSync(file, Buffer.from(bytes));
  const { step, hash } = await status(page);
  expect(runNatively(file).hash).toBe(hash);
  expect(runNatively(link, "--steps", String(step - 30)).hash).toBe(hash);
});

test("a crowd plays on while its status is asked for in every frame", async ({ page, embed }) => {
  await embed(`<hex-folk scenario="village" set="village.people=50&village.settlements=60"
    controls="none"></hex-folk>`);
  const reached = await script(page, async (element) => {
    await element.play();
    let step = 0;
    while (step < 5) {
      element.status().then((now) => {
        step = now.step;
      });
      await new Promise(requestAnimationFrame);
    }
    return step;
  });
  expect(reached).toBeGreaterThanOrEqual(5);
});
