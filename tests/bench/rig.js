// The browser, the built site and the command line, as every benchmark uses them.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";

export const HERE = import.meta.dirname;

const server = await preview({ root: join(HERE, "../../www"), logLevel: "error" });
export const browser = await chromium.launch({ executablePath: process.env.HEXFOLK_CHROMIUM });

export async function close() {
  await browser.close();
  await server.close();
}

/** Gives `work` an empty 1280 by 720 page that can reach the site, and this folder under `/bench/`. */
export async function withPage(work) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.route("**/bench/**", (route) => {
    const [, path] = route.request().url().split("/bench/");
    return route.fulfill(
      path
        ? { path: join(HERE, path) }
        : { contentType: "text/html", body: "<body style='margin: 0'>" },
    );
  });
  await page.goto(`${server.resolvedUrls.local[0]}bench/`);
  const result = await work(page);
  await page.close();
  return result;
}

/** Notes the memory of every engine that the page makes. */
export function watchMemory() {
  const { instantiate } = WebAssembly;
  globalThis.memories = [];
  WebAssembly.instantiate = async (...parts) => {
    const made = await instantiate(...parts);
    if (made.exports.player_new) globalThis.memories.push(made.exports.memory);
    return made;
  };
}

/** The style of an element that fills the page. */
export const FULL = { height: "720px", aspectRatio: "auto" };

/** Watches so many frames, and gives their seconds, their rate, and two of their gaps in ms. */
export async function timeFrames(page, frames) {
  const times = await page.evaluate(async (frames) => {
    const times = [];
    while (times.length <= frames) times.push(await new Promise(requestAnimationFrame));
    return times;
  }, frames);
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  gaps.sort((a, b) => a - b);
  const seconds = (times.at(-1) - times[0]) / 1e3;
  return {
    seconds,
    fps: frames / seconds,
    p99: gaps[Math.floor(frames * 0.99)],
    worst: gaps.at(-1),
  };
}

/** The step that `world` is at. */
export function stepOf(page) {
  return page.evaluate(async () => (await globalThis.world.status()).step);
}

/** Adds an element as `world`, and waits for its opening step. */
export function embed(page, properties, style) {
  return page.evaluate(
    async ([properties, style]) => {
      await import("/hexfolk.js");
      globalThis.world = Object.assign(document.createElement("hex-folk"), properties);
      Object.assign(globalThis.world.style, style);
      document.body.append(globalThis.world);
      await globalThis.world.status();
    },
    [properties, style],
  );
}

/**
 * A run is a `source` (a built-in name, or a file here), settings to `set`, steps to `skip`, `steps`
 * to time, and `formulas` to evaluate at the end. Both runners give `{ seconds, values }`.
 *
 * The element is timed through its own seek, so keyframes and slicing are paid for. It draws nothing.
 */
export function inChromium({ source, set = [], skip = 0, steps, formulas }) {
  return withPage(async (page) => {
    const opening = {
      [source.endsWith(".json") ? "src" : "scenario"]: source,
      set: set.join("&"),
      step: String(skip),
    };
    await embed(page, opening, { display: "none" });
    return page.evaluate(
      async ([end, formulas]) => {
        const start = performance.now();
        await globalThis.world.seek(end);
        const seconds = (performance.now() - start) / 1e3;
        return {
          seconds,
          values: await Promise.all(formulas.map((formula) => globalThis.world.evaluate(formula))),
        };
      },
      [skip + steps, formulas],
    );
  });
}

export function onCommandLine({ source, set = [], skip = 0, steps, formulas }) {
  const run = (...flags) =>
    JSON.parse(execFileSync(process.env.HEXFOLK_CLI, ["run", "--json", ...flags], { cwd: HERE }));
  const { link } = run(source, ...set.map((setting) => `--set=${setting}`));
  const opening = link.replace(/v=\d+&|&hash=\w+/g, "").replace("step=0", `step=${skip}`);
  return run(opening, `--steps=${steps}`, ...formulas.map((formula) => `--eval=${formula}`));
}

/** Builds and runs one of `peers/native`, which prints JSON. */
export function nativePeer(name, ...sizes) {
  const flags = ["run", "--quiet", "--locked", "--release", "--bin", name, "--", ...sizes];
  return JSON.parse(execFileSync("cargo", flags, { cwd: join(HERE, "peers/native") }));
}

/** Calls each of some named runners in turn for some rounds, and gives each one's median run. */
export async function medians(rounds, runners) {
  const runs = Object.keys(runners).map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, runner] of Object.values(runners).entries())
      runs[index].push(await runner());
  }
  return Object.keys(runners).map((name, index) => ({
    name,
    ...runs[index].sort((a, b) => a.seconds - b.seconds)[rounds >> 1],
  }));
}

export function report(heading, runs, row) {
  console.log(`\n${heading}`);
  console.table(Object.fromEntries(runs.map((run, index) => [run.name, row(run, index)])));
}
