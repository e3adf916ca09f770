import type { Page } from "@playwright/test";
import { evaluate, partOf, script, share, status } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, letFramesPass } from "./rig/map";

declare global {
  interface Window {
    framesRequested: number;
    memories: WeakRef<object>[];
  }
}

test.beforeEach(async ({ page }) => {
  await page.addInitScript(() => {
    window.framesRequested = 0;
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => {
      window.framesRequested++;
      return request(callback);
    };
    window.memories = [];
    WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
      async apply(instantiate, _, values) {
        const instance = await Reflect.apply(instantiate, WebAssembly, values);
        const { memory } = instance.exports;
        if (memory) window.memories.push(new WeakRef(memory));
        return instance;
      },
    });
  });
});

async function expectNoFrames(page: Page): Promise<void> {
  const requested = (): Promise<number> => page.evaluate(() => window.framesRequested);
  const duringAWhile = async (): Promise<number> => {
    const before = await requested();
    await letFramesPass(page, 20);
    return (await requested()) - before;
  };
  await expect.poll(duringAWhile).toBe(0);
}

test("many embeds share one download, and one far below waits with its poster", async ({
  page,
  site,
  blog,
  embed,
}) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const poster = site.page.replace("index.html", "icon.svg");
  await embed(`<hex-folk seed="a"></hex-folk><hex-folk seed="b"></hex-folk><div class="gap"></div>
    <hex-folk seed="c" poster="${poster}" alt="A third tribe"></hex-folk>`);
  await expect(page.getByRole("application")).toHaveCount(2);
  await page.getByRole("img", { name: "A third tribe" }).evaluate((img) => img.scrollIntoView());
  await expect(page.getByRole("application")).toHaveCount(3);

  await expect(button(page, "Play")).toHaveCount(3);
  const modules = requests.flatMap((url) => url.match(/\w+(?=-[\w-]+\.(?:wasm|lzma)$)/) ?? []);
  expect(modules.sort()).toEqual(["panels", "unpack", "village"]);
  const origins = new Set(requests.map((url) => new URL(url).origin));
  expect(origins).toEqual(new Set([site.origin, blog.origin]));
});

test("a paused world asks for no frames", async ({ page, embed }) => {
  await embed(`<hex-folk step="600" controls="full" select="person:1"></hex-folk>`);
  await expect(page.locator("hexfolk-why").getByRole("listitem").first()).toBeVisible();
  await expectNoFrames(page);
});

const ABSENCES = {
  "off screen": (away: boolean) => scrollTo(0, away ? 3000 : 0),
  "in a hidden tab": (away: boolean) => {
    Object.defineProperty(document, "hidden", { value: away, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  },
};

for (const [where, setAway] of Object.entries(ABSENCES)) {
  test(`${where} a world stands still, and then goes on with no burst`, async ({ page, embed }) => {
    await embed(`<hex-folk autoplay speed="16"></hex-folk><div class="gap"></div>`);
    await expect.poll(() => evaluate(page, "step")).toBeGreaterThan(0);
    await page.evaluate(setAway, true);
    await expectNoFrames(page);
    const left = await status(page);
    await letFramesPass(page, 30);
    expect(await status(page)).toEqual({ ...left, playing: true });

    await page.evaluate(() => {
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) =>
        request(async (time) => {
          window.requestAnimationFrame = request;
          callback(time);
          const step = await document.querySelector("hex-folk")?.evaluate("step");
          document.title = `first frame back at ${step}`;
        });
    });
    await page.evaluate(setAway, false);
    await expect.poll(() => page.evaluate(() => document.title)).toContain("first frame back");
    expect(await page.title()).toBe(`first frame back at ${left.step}`);
    await expect.poll(() => evaluate(page, "step")).toBeGreaterThan(left.step);
  });
}

test("an embed takes neither the focus nor the wheel, unless Ctrl is held", async ({
  page,
  embed,
}) => {
  await embed(`<hex-folk step="0"></hex-folk><div class="gap"></div>`);
  await page.getByRole("application").hover();
  const camera = async (): Promise<string | null> => partOf(await share(page), "camera");
  const before = await camera();
  await page.mouse.wheel(0, 50);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(50);
  expect(await camera()).toBe(before);
  expect(await page.evaluate(() => document.activeElement?.localName)).toBe("body");

  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -50);
  await expect.poll(camera).not.toBe(before);
});

test("autoplay gives way to a wish for reduced motion", async ({ page, embed }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await embed("<hex-folk autoplay></hex-folk>");
  expect(await status(page)).toMatchObject({ step: 0, playing: false });
});

test("a moved embed keeps its world, and a removed one frees its memory", async ({
  page,
  embed,
}) => {
  await embed(`<hex-folk autoplay controls="full" select="person:1"></hex-folk>`);
  await script(page, (element) => element.seek(900));
  await script(page, (element) => document.body.append(element));
  await expect.poll(() => evaluate(page, "step")).toBeGreaterThan(900);

  const alive = async (): Promise<boolean[]> => {
    await page.requestGC();
    return page.evaluate(() => window.memories.map((memory) => memory.deref() !== undefined));
  };
  // The engine's comes between those in which its three instalments were unpacked.
  await expect.poll(alive).toEqual([false, true, false, false]);
  // The page keeps the element, as a framework's cache might.
  await script(page, (element) => void Object.assign(window, { kept: element }).kept.remove());
  await expect.poll(alive).toEqual([false, false, false, false]);
});

test("a trap stops one embed with a message, and its neighbour plays on", async ({
  page,
  embed,
}) => {
  await embed(`<hex-folk autoplay></hex-folk><hex-folk id="victim" autoplay></hex-folk>`);
  const victim = page.locator("#victim");
  await victim
    .getByRole("application")
    .locator("canvas")
    .evaluate((canvas: HTMLCanvasElement) => {
      Object.assign(canvas.getContext("2d") ?? {}, {
        drawImage() {
          throw new WebAssembly.RuntimeError("unreachable");
        },
      });
    });
  await expect(victim.getByRole("alert")).toContainText(/stopped.*unreachable/);
  await expect(page.evaluate("victim.status()")).rejects.toThrow("unreachable");

  const { step } = await status(page);
  await expect.poll(() => evaluate(page, "step")).toBeGreaterThan(step);
  await victim.getByRole("button", { name: "Open the default world" }).click();
  await expect(victim.getByRole("application")).toBeVisible();
});
