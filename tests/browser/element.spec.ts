import { runNatively } from "./rig/cli";
import { evaluate, partOf, script, share, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, letFramesPass, openDrawer, retype } from "./rig/map";

const SMALL_TRIBE = JSON.stringify({ extends: "tribe", village: { people: 5 } });

test("attributes choose the run, and changing one opens another", async ({ page, embed }) => {
  await embed(`<hex-folk scenario="tribe" seed="42" step="240" select="person:1"
    set="village.people=6&village.noise=0"></hex-folk>`);
  const settings = ["--set", "village.people=6", "--set", "village.noise=0", "--steps", "240"];
  const { hash } = runNatively("tribe", "--seed", "42", ...settings);
  expect(await status(page)).toEqual({ step: 240, hash, playing: false });
  expect(partOf(await share(page), "select")).toBe("person:1");

  const changed = await script(page, (element) => {
    element.setAttribute("seed", "43");
    return element.status();
  });
  expect(changed.hash).toBe(runNatively("tribe", "--seed", "43", ...settings).hash);
});

test("src and load take a scenario file, a link and a link file", async ({ page, blog, embed }) => {
  await embed(`<hex-folk src="${blog.publish("/small.json", SMALL_TRIBE)}" step="90"></hex-folk>`);
  expect(await evaluate(page, "count(people)")).toBe(5);
  const [moment, link] = [await status(page), await share(page)];

  await script(page, (element) => element.load("#seed=other&step=5"));
  expect(await status(page)).toMatchObject({ step: 5 });
  await script(page, (element, text) => element.load(new TextEncoder().encode(text)), link);
  expect(await status(page)).toEqual(moment);
  await script(page, (element, text) => element.load(new Blob([text])), SMALL_TRIBE);
  expect(await evaluate(page, "step + count(people)")).toBe(5);
});

test("calls made at once, far off screen, run in order and fire their events", async ({
  page,
  embed,
}) => {
  await embed(`<div class="gap"></div><hex-folk step="30"></hex-folk>`);
  const { events, step } = await script(page, async (element) => {
    const events: string[] = [];
    for (const type of ["ready", "play", "pause", "seeked", "select"]) {
      element.addEventListener(type, () => events.push(type));
    }
    element.play();
    element.pause();
    element.seek(5000);
    const step = await element.evaluate("step");
    element.setAttribute("select", "person:2");
    await new Promise((selected) => element.addEventListener("select", selected));
    return { events, step };
  });
  expect(step).toBe(5000);
  expect(events).toEqual(["seeked", "ready", "play", "pause", "seeked", "select"]);
});

test("controls are none, minimal or full, and the theme can be set", async ({ page, embed }) => {
  await embed(`<hex-folk controls="none" alt="A tribe at work" theme="dark"></hex-folk>`);
  await expect(page.getByRole("application", { name: "A tribe at work" })).toBeVisible();
  await expect(page.getByRole("button")).toHaveCount(0);

  await script(page, (element) => element.removeAttribute("controls"));
  await expect(button(page, "Play")).toBeVisible();
  await expect(button(page, "Share")).toHaveCount(0);

  await script(page, (element) => element.setAttribute("controls", "full"));
  await expect(page.locator("hexfolk-top-bar")).toHaveCSS("background-color", "rgb(26, 37, 52)");
});

test("minimal controls scrub, and open that moment on the full page", async ({ page, embed }) => {
  await embed(`<hex-folk seed="figure"></hex-folk>`);
  await page.getByRole("slider", { name: "Timeline" }).click();
  await expect.poll(() => evaluate(page, "step")).toBeGreaterThan(3000);
  const opening = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Open in Hexfolk" }).click();
  const full = await opening;
  await expect(button(full, "Share")).toBeVisible();
  expect(await status(full)).toEqual(await status(page));
});

test("an element that is moved keeps its editor, its tool and its two branches", async ({
  page,
  site,
}) => {
  const move = () => script(page, (element) => document.body.append(element));
  await visit(page, `${site.page}#scenario=village&step=100`);
  await openDrawer(page, "Rules");
  await page.getByRole("tab", { name: "Whole file" }).click();
  const editor = page.getByRole("textbox", { name: "Scenario file" });
  await expect(editor).toBeVisible();
  await move();
  await retype(editor, "{ oops");
  await expect(page.getByTitle("Show the place")).toBeVisible();

  await openDrawer(page, "Place");
  await button(page, "Person").click();
  await move();
  await letFramesPass(page, 5);
  await expect(button(page, "Person")).toHaveAttribute("aria-pressed", "true");

  await openDrawer(page, "Branches");
  await button(page, "Split in two").click();
  await expect(button(page, "Stop comparing")).toBeVisible();
  await move();
  await letFramesPass(page, 5);
  await expect(button(page, "Stop comparing")).toBeVisible();
});
