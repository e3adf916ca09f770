// Installs Hexfolk outside the checkout as a user would. It needs the registries, and minutes.

import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { status } from "../browser/rig/element";
import { expect, test } from "../browser/rig/fixtures";
import { button, openDrawer } from "../browser/rig/map";
import { DIST } from "../browser/rig/servers";

const CHECKOUT = join(import.meta.dirname, "../..");

let folder: string;

function run(program: string, ...words: string[]): string {
  return execFileSync(program, words, {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  }).toString();
}

test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "hexfolk-"));
});

test.afterEach(() => rmSync(folder, { recursive: true }));

const PROJECT = {
  "package.json": '{ "private": true, "type": "module" }',
  "index.html": `<!doctype html><title>A site</title><script type="module" src="main.ts"></script>
    <hex-folk controls="full" scenario="earth" set="world.resolution=2" step="5"></hex-folk>`,
  "main.ts": `import "hexfolk";
    const world = document.querySelector("hex-folk")!;
    world.addEventListener("seeked", ({ detail }) => console.log(detail.step.toFixed()));
    document.title = (await world.status()).hash;
    // @ts-expect-error A step is a number.
    () => world.seek("soon");`,
};

test("the npm package has types, and runs through Vite and from a script tag", async ({ page }) => {
  for (const [name, text] of Object.entries(PROJECT)) writeFileSync(join(folder, name), text);
  const tools = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8")).devDependencies;
  const packed = run("npm", "pack", "--silent", DIST).trim();
  run("npm", "install", `./${packed}`, `vite@${tools.vite}`, `typescript@${tools.typescript}`);
  run(
    "npx",
    "tsc",
    "--noEmit",
    "--strict",
    "--module",
    "preserve",
    "--target",
    "es2022",
    "main.ts",
  );
  run("npx", "vite", "build", "--base", "./");

  const hashes = new Set<string>();
  for (const [task, path] of [
    [["dev"], ""],
    [["preview"], ""],
    [
      ["preview", "--outDir", "node_modules/hexfolk"],
      "#scenario=earth&set=world.resolution=2&step=5",
    ],
  ] as const) {
    const vite = join(folder, "node_modules/vite/bin/vite.js");
    const words = [vite, ...task, "--host", "127.0.0.1"];
    const server = spawn(process.execPath, words, {
      cwd: folder,
      env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: "0" },
    });
    try {
      let said = "";
      server.stdout.on("data", (text) => {
        said += text;
      });
      const address = (): string | undefined => said.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
      await expect.poll(address).toBeDefined();
      await page.goto("about:blank");
      await page.goto(`${address()}${path}`);
      await expect(button(page, "Play")).toBeVisible();
      hashes.add((await status(page)).hash);
      await openDrawer(page, "Charts");
    } finally {
      server.kill();
    }
  }
  expect(hashes.size).toBe(1);
});

test("cargo install --git gives a command that carries its scenarios and the Earth", () => {
  // It installs the last commit. What has been compiled is kept for the next time.
  const kept = process.env.CARGO_TARGET_DIR ?? join(CHECKOUT, "target/installed");
  const from = ["--git", pathToFileURL(CHECKOUT).href, "hexfolk-cli"];
  run("cargo", "install", "--locked", "--debug", "--root", folder, "--target-dir", kept, ...from);
  for (const [scenario, people] of [
    ["village", "count(people)"],
    ["earth", "sum(populations, size)"],
  ] as const) {
    const words = ["run", scenario, "--steps", "20", "--eval", people, "--json"];
    const { step, values } = JSON.parse(run(join(folder, "bin/hexfolk"), ...words));
    expect([step, values[0] > 0]).toEqual([20, true]);
  }
});
