import { runNatively } from "./rig/cli";
import { evaluate, partOf, script, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, EARTH, retype } from "./rig/map";

const SCORE = "village.actions.rest.score";

test("the editor completes, marks a slip, and applies formulas, numbers and files", async ({
  page,
  site,
}) => {
  const moment = await visit(page, `${site.page}#scenario=tribe&step=100&select=person:1`);
  const link = await share(page);
  await page.locator("hexfolk-why").getByRole("button", { name: /^Rest/ }).click();
  await button(page, "Edit this rule").click();
  await page.getByTitle(`Edit ${SCORE}`).click();
  const code = page.getByRole("textbox", { name: SCORE });
  await retype(code, "100 - enrgy");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("enrgy");
  await expect(page.getByTitle("Show the place")).toContainText("did you mean `energy`");
  await code.press("Control+Enter");
  await expect(page.getByText("Not applied")).toBeVisible();
  expect(await status(page)).toEqual(moment);

  await retype(code, "# Tired\n100 -");
  await code.pressSequentially(" ener");
  await page.getByRole("option", { name: "energy", exact: true }).click();
  await expect(code).toHaveText("# Tired100 - energy");
  await button(page, "Apply").click();
  await page.getByRole("searchbox").fill("person.speed");
  await page.getByRole("slider", { name: "village.person.speed" }).press("ArrowRight");
  await script(page, (element) => element.seek(900));
  const settings = ["--set", `${SCORE}=100 - energy`, "--set", "village.person.speed=1.3"];
  expect((await status(page)).hash).toBe(runNatively(link, ...settings, "--steps", "800").hash);

  await test.step("an action is added, rewritten and removed", async () => {
    const idling = (): Promise<number> => evaluate(page, 'count(people, action = "idle")');
    await page.getByRole("searchbox").fill("");
    await page.getByText("Actions", { exact: true }).click();
    await button(page, "Add to village.actions").click();
    await page.getByRole("textbox", { name: "Name", exact: true }).fill("rest");
    await button(page, "Add").click();
    await expect(page.getByText("There is one called `rest` already.")).toBeVisible();
    await page.getByRole("textbox", { name: "Name", exact: true }).fill("idle");
    const entry = page.getByRole("textbox", { name: "as JSON" });
    await retype(entry, `{"score": 999, "workflow": [{"do": "wait"}], "lable": "Idle"}`);
    await expect(page.locator(".cm-lintRange-error")).toHaveText(`"lable"`);
    await retype(entry, `{"score": 999, "workflow": [{"do": "wait"}], "unless": {"no": 1}}`);
    await button(page, "Add").click();
    await button(page, "Edit as JSON: village.actions.idle").click();
    await retype(entry, `{"score": 999, "workflow": [{"do": "wait"}]}`);
    await button(page, "Apply").click();
    await script(page, (element) => element.seek(905));
    expect(await idling()).toBe(24);
    await script(page, (element) => element.seek(900));
    await button(page, "Remove village.actions.idle").click();
    await expect(idling()).rejects.toThrow("idle");
  });

  await page.getByRole("tab", { name: "Whole file" }).click();
  const file = page.getByRole("textbox", { name: "Scenario file" });
  await retype(file, `{"extends": "tribe", "village": {"noise": "loud"}}`);
  await expect(page.locator(".cm-lintRange-error")).toHaveText(`"noise"`);
  await retype(file, `{"extends": "tribe", "village": {"noise": 5}}`);
  await button(page, "Apply to this run").click();
  expect(await evaluate(page, "step + noise")).toBe(905);
  await script(page, (element) => element.seek(899));
  expect(await evaluate(page, "noise")).toBe(12);
});

test("a draft of the whole file leaves alone what is changed elsewhere, and stays at its scale", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#${EARTH}&step=30`);
  await button(page, "Rules").click();
  const whole = page.getByRole("tab", { name: "Whole file" });
  const file = page.getByRole("textbox", { name: "Scenario file" });
  await whole.click();
  await retype(file, `{"extends": "earth", "title": "Mine", "world": {"resolution": 2}}`);

  await script(page, (element) => element.send({ type: "visit", at: [2, 36.5] }));
  await expect(file).toBeHidden();
  await whole.click();
  await expect(file).not.toContainText("Mine");
  await script(page, async (element) => {
    await element.send({ type: "leave" });
    await element.send({ type: "set", path: "world.years_per_turn", value: 7 });
  });
  await expect(file).toBeHidden();
  await whole.click();
  await expect(file).toContainText("Mine");
  await button(page, "Apply to this run").click();
  await expect(page.getByText("Applied.")).toBeVisible();
  await expect(file).toContainText(`"title": "Mine"`);
  expect(await evaluate(page, "years_per_turn")).toBe(7);
});

test("the page asks before it closes on a draft", async ({ page, site }) => {
  await visit(page, `${site.page}#scenario=tribe&step=30`);
  await button(page, "Rules").click();
  await page.getByRole("tab", { name: "Whole file" }).click();
  await retype(page.getByRole("textbox", { name: "Scenario file" }), "{}");
  const asking = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  const dialog = await asking;
  expect(dialog.type()).toBe("beforeunload");
  await dialog.accept();
});

test("what is typed for one rule or a new member outlasts a search and the drawer", async ({
  page,
  site,
}) => {
  await visit(page, `${site.page}#scenario=tribe&step=30`);
  const [search, code] = [page.getByRole("searchbox"), page.getByRole("textbox", { name: SCORE })];
  const name = page.getByRole("textbox", { name: "Name", exact: true });
  await button(page, "Rules").click();
  await search.fill(SCORE);
  await page.getByTitle(`Edit ${SCORE}`).click();
  await expect(code).toBeFocused();
  await retype(code, "1234");
  await search.fill("");
  await expect(code).toHaveText("1234");
  await expect(search).toBeFocused();
  await button(page, "Add to village.actions").click();
  await name.fill("idle");

  await button(page, "Charts").click();
  await expect(code).toBeHidden();
  await button(page, "Rules").click();
  await expect(code).toHaveText("1234");
  await expect(name).toHaveValue("idle");
  await button(page, "Cancel").first().click();
  await expect(name).toBeHidden();

  const asking = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asking).type()).toBe("beforeunload");
  await (await asking).accept();
});

test("a draft ends once a run has been started from it", async ({ page, site }) => {
  await visit(page, `${site.page}#scenario=tribe&step=10`);
  await button(page, "Rules").click();
  const whole = page.getByRole("tab", { name: "Whole file" });
  const file = page.getByRole("textbox", { name: "Scenario file" });
  await whole.click();
  await retype(file, `{"extends": "tribe", "village": {"people": 5}}`);
  await button(page, "Start a new run").click();
  await expect(file).toBeHidden();
  await whole.click();
  await expect(button(page, "Discard edits")).toBeDisabled();
  expect(await evaluate(page, "founders")).toBe(5);
});

test("an embed's dials are commands, travel in its link, and run again", async ({
  page,
  embed,
}) => {
  await embed(
    `<hex-folk scenario="tribe" step="300" dials="village.noise,Luck,0,20,2"></hex-folk>`,
  );
  const dial = page.getByRole("slider", { name: "Luck" });
  await dial.press("ArrowRight");
  expect(await evaluate(page, "step + noise")).toBe(314);
  await button(page, "Run again").click();
  await script(page, (element) => element.pause().then(() => element.seek(200)));
  const fresh = runNatively("tribe", "--set", "village.noise=14", "--steps", "200");
  expect((await status(page)).hash).toBe(fresh.hash);

  const link = await share(page);
  expect(partOf(link, "dial")).toBe("village.noise,Luck,0,20,2");
  await visit(page, link);
  await expect(dial).toHaveValue("14");
});
