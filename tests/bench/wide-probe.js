// Works the page from inside it. Playwright's own queries would take frames of their own.
import { browser, withPage } from "./rig.js";

/** Runs before the page's scripts. It notes every frame, and gives rows their verbs as `probe`. */
function install() {
  const frames = [];
  const frame = () => new Promise(requestAnimationFrame);
  (async () => {
    for (;;) frames.push(await frame());
  })();

  const within = (root, selector) => [
    ...root.querySelectorAll(selector),
    ...[...root.querySelectorAll("*")].flatMap(({ shadowRoot }) =>
      shadowRoot ? within(shadowRoot, selector) : [],
    ),
  ];
  const until = async (test) => {
    for (const deadline = performance.now() + 60_000; performance.now() < deadline; await frame()) {
      const found = await test();
      if (found) return found;
    }
    throw new Error(`waited a minute for ${test}`);
  };
  const named = (name) => (it) =>
    !it.disabled && it.checkVisibility() && (it.ariaLabel ?? it.textContent).trim() === name;

  /** Kept at the next call of a method of the browser's. */
  const call = (owner, name) =>
    new Promise((resolve) => {
      const original = owner[name];
      owner[name] = function (...values) {
        owner[name] = original;
        resolve();
        return original.apply(this, values);
      };
    });

  const probe = {
    frame,
    until,
    call,
    all: (selector) => within(document, selector),
    one: (selector) => until(() => probe.all(selector)[0]),
    press: async (name) => (await until(() => probe.all("button").find(named(name)))).click(),
    wait: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
    get element() {
      return document.querySelector("hex-folk");
    },
    get world() {
      return probe.element.shadowRoot.querySelector("hexfolk-map").world;
    },
    get player() {
      return probe.world.player;
    },
    /** Does something in each frame for a while, given the milliseconds so far. */
    async during(ms, action) {
      const start = await frame();
      for (let now = start; now - start < ms; now = await frame()) action?.(now - start);
    },
    /** The milliseconds that an action takes, and the frames up to the second after it. */
    async time(action) {
      await frame();
      const [first, start] = [frames.length - 1, performance.now()];
      await action();
      const ms = performance.now() - start;
      await frame();
      await frame();
      return { ms, frames: frames.slice(first) };
    },
    sinceLoading: () => ({ ms: performance.now(), frames }),
  };
  globalThis.probe = probe;
}

let site;

/** Gives `work` a page of the site, with nothing cached or stored. */
export async function withSite(path, { width = 1280, height = 720, ratio = 1 }, work) {
  site ??= await withPage((page) => new URL("/", page.url()).href);
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: ratio });
  try {
    await page.addInitScript(install);
    await page.goto(site + path);
    return await work(page);
  } finally {
    await page.close();
  }
}

/** Runs a function of the probe and an input in the page. */
export function run(page, action, input) {
  return page.evaluate(`(${action})(probe, ${JSON.stringify(input)})`);
}

/** Times such a function. With `profile`, it prints where the page's thread was meanwhile. */
export async function time(page, action, input, profile) {
  const session = profile && (await page.context().newCDPSession(page));
  for (const command of session ? ["enable", "start"] : [])
    await session.send(`Profiler.${command}`);
  const timed = await page.evaluate(
    `probe.time(() => (${action})(probe, ${JSON.stringify(input)}))`,
  );
  if (session) printProfile(profile, (await session.send("Profiler.stop")).profile);
  return summarise(timed);
}

export function summarise({ ms, frames }) {
  const gaps = frames.slice(1).map((time, index) => time - frames[index]);
  gaps.sort((a, b) => a - b);
  return {
    ms,
    fps: (1e3 * gaps.length) / (frames.at(-1) - frames[0]),
    p99: gaps[Math.floor(gaps.length * 0.99)],
    worst: gaps.at(-1),
  };
}

/** The tree of calls, without those under a fiftieth of the time and those that only pass it on. */
function printProfile(heading, { nodes, startTime, endTime }) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const children = (node) => (node.children ?? []).map((id) => byId.get(id));
  const hits = (node) => {
    node.hits ??= children(node).reduce((sum, child) => sum + hits(child), node.hitCount);
    return node.hits;
  };
  const all = hits(nodes[0]);
  const print = (node, depth) => {
    const below = children(node).toSorted((a, b) => hits(b) - hits(a));
    const passes = below.length > 0 && hits(below[0]) > 0.9 * hits(node);
    const ms = ((hits(node) / all) * (endTime - startTime)) / 1e3;
    const name = node.callFrame.functionName.replace(/hexfolk_|::h[\da-f]{16}|\[\w+\]/g, "");
    if (!passes)
      console.log(`${ms.toFixed(0).padStart(6)} ${" ".repeat(depth)}${name.slice(0, 90)}`);
    for (const child of below) if (hits(child) > all / 50) print(child, passes ? depth : depth + 1);
  };
  console.log(`\n${heading}, ms`);
  print(nodes[0], 0);
}
