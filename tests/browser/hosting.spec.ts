import type { Route } from "@playwright/test";
import type { HexFolkElement } from "../../www/public/hexfolk";
import { expect, test } from "./rig/fixtures";
import { button, letFramesPass } from "./rig/map";

const HOSTILE = `* { color: lime !important; font: 40px fantasy !important; letter-spacing: 9px !important;
  text-transform: uppercase; direction: rtl } canvas, button, div:not(.gap), p { display: none !important }
  hex-folk { height: 300px; margin: 200px 0 }`;

test.describe(() => {
  test.use({ hasTouch: true, viewport: { width: 500, height: 600 } });

  test("twenty embeds on a hostile page share a download, run only in view and leave scrolling alone", async ({
    page,
    blog,
    embed,
  }) => {
    const modules: string[] = [];
    page.on(
      "request",
      (request) => /\.(wasm|lzma)$/.test(request.url()) && modules.push(request.url()),
    );
    const figures = Array.from(
      { length: 20 },
      (_, seed) => `<hex-folk scenario="tribe" seed="${seed}" autoplay></hex-folk>`,
    );
    await embed(
      `<link rel="stylesheet" href="${blog.publish("/hostile.css", HOSTILE)}">${figures.join("")}`,
    );
    const all = page.locator("hex-folk");
    const steps = () =>
      all.evaluateAll((all: HexFolkElement[]) => Promise.all(all.map((it) => it.evaluate("step"))));
    await steps();
    await all.nth(9).evaluate((it) => it.scrollIntoView({ block: "center" }));
    await letFramesPass(page, 10);
    const before = await steps();
    await expect.poll(async () => (await steps())[9]).toBeGreaterThan((before[9] ?? 0) + 20);
    expect((await steps()).flatMap((step, index) => (step === before[index] ? [] : index))).toEqual(
      [9],
    );
    expect(modules.filter((url) => url.includes("village"))).toHaveLength(1);
    expect(new Set(modules).size).toBe(modules.length);
    await expect(button(page, "Pause").nth(9)).toBeVisible();
    const clock = all.nth(9).locator(".time b");
    await expect(clock).toHaveCSS("font-size", "13px");
    await expect(clock).toHaveCSS("letter-spacing", "normal");

    const scrolled = (): Promise<number> => page.evaluate(() => scrollY);
    const top = await scrolled();
    await page.mouse.move(250, 300);
    await page.mouse.wheel(0, 30);
    await expect.poll(scrolled).toBe(top + 30);
    const device = await page.context().newCDPSession(page);
    for (const [type, y] of [
      ["touchStart", 300],
      ["touchMove", 260],
      ["touchMove", 200],
      ["touchEnd"],
    ] as const) {
      await device.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: y ? [{ x: 250, y }] : [],
      });
    }
    await expect.poll(scrolled).toBeGreaterThan(top + 60);
  });

  test("memory is flat after adding and removing an embed fifty times", async ({ page, embed }) => {
    await embed("");
    const device = await page.context().newCDPSession(page);
    const afterCycles = async (cycles: number, frames: number) => {
      await page.evaluate(
        async ({ left, frames }) => {
          while (left--) {
            const element = document.body.appendChild(document.createElement("hex-folk"));
            Object.assign(element, { scenario: "tribe", select: "person:1", show: "map why" });
            await element.ready;
            for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
            element.remove();
          }
        },
        { left: cycles, frames },
      );
      await letFramesPass(page, 5);
      await page.requestGC();
      const { result } = await device.send("Runtime.evaluate", {
        expression: "WebAssembly.Memory.prototype",
      });
      const { objects } = await device.send("Runtime.queryObjects", {
        prototypeObjectId: result.objectId ?? "",
        objectGroup: "count",
      });
      await device.send("Runtime.releaseObjectGroup", { objectGroup: "count" });
      const { nodes, jsEventListeners } = await device.send("Memory.getDOMCounters");
      const { usedSize } = await device.send("Runtime.getHeapUsage");
      return { counts: { memories: objects.description, nodes, jsEventListeners }, usedSize };
    };
    // The first stay until every part has rendered, since a template is kept once it has been used.
    const [first, last] = [await afterCycles(3, 20), await afterCycles(50, 1)];
    expect(last.counts).toEqual({ ...first.counts, memories: "Array(0)" });
    expect(last.usedSize - first.usedSize).toBeLessThan(2e6);
  });
});

test("before its script runs an embed has its box and its poster, and says what to check", async ({
  page,
  site,
  blog,
}) => {
  let held: Route | undefined;
  await page.route(site.script, (route) => {
    held = route;
  });
  const file = (name: string): string => site.script.replace("hexfolk.js", name);
  const post = blog.post(`<script type="module" src="${site.script}"></script>
    <link rel="stylesheet" href="${file("hexfolk.css")}">
    <hex-folk><img src="${file("icon.svg")}" alt="A poster"><small>Check the script.</small></hex-folk>
    <div class="gap"></div><hex-folk show="charts"></hex-folk><hex-folk controls="full"></hex-folk>`);
  await page.setViewportSize({ width: 500, height: 600 });
  await page.goto(post, { waitUntil: "commit" });
  await expect(page.locator("hex-folk").last()).toHaveCSS("display", "block");
  const boxes = () =>
    page
      .locator("hex-folk")
      .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  const reserved = await boxes();
  expect(await page.getByRole("img", { name: "A poster" }).boundingBox()).toMatchObject({
    height: reserved[0].height,
  });
  await page.evaluate(() => document.getAnimations().map((it) => it.finish()));
  await expect(page.getByText("Check the script.")).toBeVisible();

  await held?.continue();
  await expect(page.getByRole("application", { name: "A poster" })).toBeVisible();
  expect(await boxes()).toEqual(reserved);
});

test("a missing file, a wrong type and a blocking policy each say what to fix", async ({
  context,
  site,
  blog,
}) => {
  const post = (policy: string): string =>
    blog.publish(
      "/strict.html",
      `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}">
      <script type="module" src="${site.script}"></script><hex-folk scenario="tribe"></hex-folk>`,
    );
  // Some of these break a policy on purpose, which the usual page would count as a failure.
  const page = await context.newPage();
  const headers = { "access-control-allow-origin": "*" };
  for (const [file, answer, advice] of [
    [/village-/, { status: 404 }, /village-.*404.*Copy all/s],
    [/unpack-/, { contentType: "text/html", body: "<p>" }, /unpack-.*a web page/],
    [/controls-/, { contentType: "text/plain" }, /controls-.*text\/javascript/s],
  ] as const) {
    await page.route(file, (route) => route.fulfill({ ...answer, headers }));
    await page.goto(post("img-src 'self'"));
    await expect(page.getByRole("alert")).toContainText(advice);
    await page.unroute(file);
  }
  for (const [policy, advice] of [
    [`script-src ${site.origin}`, "Add 'wasm-unsafe-eval' to the script-src"],
    ["connect-src 'self'", `allow ${site.origin} in the connect-src`],
  ] as const) {
    await page.goto(post(policy));
    await expect(page.getByRole("alert")).toContainText(advice);
  }
});
