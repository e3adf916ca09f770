// Runs the yardstick on Hexfolk and on its peer in turn, and prints their ratios.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { preview } from "vite";

const HERE = import.meta.dirname;
const YARDSTICK = join(HERE, "yardstick.json");
const TRIBE = 50;

const number = (value) => ({ type: "string", default: String(value) });
const { values } = parseArgs({
  options: { people: number(10_000), ticks: number(3600), rounds: number(3) },
});
const [people, ticks, rounds] = [values.people, values.ticks, values.rounds].map(Number);
if (![people / TRIBE, ticks, rounds].every((count) => Number.isInteger(count) && count > 0)) {
  console.error(
    `usage: cargo xtask bench [--people N (a multiple of ${TRIBE})] [--ticks N] [--rounds N]`,
  );
  process.exit(2);
}

const settings = (cadence) => [
  `village.settlements=${people / TRIBE}`,
  `village.think_every=${cadence}`,
];
const CENSUS = ["count(people)", "mean(people, hunger)"];

/** Opens an empty page that can reach the built site and the peers. */
async function inBrowser(work, input) {
  const page = await browser.newPage();
  await page.route("**/bench/**", (route) => {
    const [, path] = route.request().url().split("/bench/");
    return route.fulfill(
      path ? { path: join(HERE, path) } : { contentType: "text/html", body: "<body>" },
    );
  });
  await page.goto(`${server.resolvedUrls.local[0]}bench/`);
  const result = await page.evaluate(work, input);
  await page.close();
  return result;
}

const RUNNERS = {
  "AgentScript in Chromium": (cadence) =>
    inBrowser(
      async (sizes) => (await import("/bench/peers/agentscript.js")).measure(...sizes),
      [people, ticks, cadence],
    ),

  // Through the element's own seek, so keyframes and slicing are paid for. Like the peer, it draws nothing.
  "Hexfolk in Chromium": (cadence) =>
    inBrowser(
      async ({ set, ticks, census }) => {
        await import("/hexfolk.js");
        const world = Object.assign(document.createElement("hex-folk"), {
          src: "yardstick.json",
          set,
        });
        world.style.display = "none";
        document.body.append(world);
        await world.status();
        const start = performance.now();
        await world.seek(ticks);
        const seconds = (performance.now() - start) / 1e3;
        const [alive, hunger] = await Promise.all(census.map((formula) => world.evaluate(formula)));
        return { seconds, alive, hunger };
      },
      { set: settings(cadence).join("&"), ticks, census: CENSUS },
    ),

  "Hexfolk on the command line": (cadence) => {
    const flags = [
      ...settings(cadence).map((set) => `--set=${set}`),
      ...CENSUS.map((formula) => `--eval=${formula}`),
    ];
    const report = execFileSync(process.env.HEXFOLK_CLI, [
      "run",
      YARDSTICK,
      `--steps=${ticks}`,
      "--json",
      ...flags,
    ]);
    const { seconds, values } = JSON.parse(report);
    return { seconds, alive: values[0], hunger: values[1] };
  },
};

execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], {
  cwd: join(HERE, "peers"),
  shell: process.platform === "win32",
});
const server = await preview({ root: join(HERE, "../../www"), logLevel: "error" });
const browser = await chromium.launch({ executablePath: process.env.HEXFOLK_CHROMIUM });
const { title } = JSON.parse(readFileSync(YARDSTICK));
console.log(
  `${title}: ${people} people, ${ticks} ticks, median of ${rounds}; ${cpus()[0].model}, Chromium ${browser.version()}`,
);

for (const cadence of [1, 15]) {
  const runs = Object.keys(RUNNERS).map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, runner] of Object.values(RUNNERS).entries())
      runs[index].push(await runner(cadence));
  }
  const medians = runs.map(
    (all) => all.sort((a, b) => a.seconds - b.seconds)[Math.floor(rounds / 2)],
  );
  const [peer] = medians;
  console.log(`\nThinking every ${cadence === 1 ? "tick" : `${cadence} ticks`}`);
  console.table(
    Object.fromEntries(
      medians.map(({ seconds, alive, hunger }, index) => [
        Object.keys(RUNNERS)[index],
        {
          "million person-ticks/s": +((people * ticks) / seconds / 1e6).toFixed(1),
          "times the peer": +(peer.seconds / seconds).toFixed(2),
          survivors: alive,
          "mean hunger": +hunger.toFixed(1),
        },
      ]),
    ),
  );
  if (
    medians.some((run) =>
      ["alive", "hunger"].some((key) => Math.abs(run[key] / peer[key] - 1) > 0.1),
    )
  ) {
    console.error(
      "Survivors or hunger differ from the peer's by over 10%, so these runs do not compare.",
    );
    process.exitCode = 1;
  }
}
await browser.close();
await server.close();
