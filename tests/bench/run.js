// Runs the benchmarks that are named, or all of them. docs/performance.md has the latest figures.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { bodies } from "./bodies.js";
import { crowd } from "./crowd.js";
import { formula } from "./formula.js";
import { globe } from "./globe.js";
import { god } from "./god.js";
import { browser, close } from "./rig.js";
import { town } from "./town.js";
import { hour, village } from "./village.js";
import { wide } from "./wide.js";
import { TRIBE, yardstick } from "./yardstick.js";

const BENCHMARKS = { yardstick, formula, town, bodies, village, crowd, globe, god, wide, hour };

/** Run only when they are named. */
const LONG = ["hour"];

const number = (value) => ({ type: "string", default: String(value) });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    people: number(10_000),
    ticks: number(3600),
    rounds: number(3),
    only: { type: "string", default: "" },
    profile: { type: "boolean" },
  },
});
const [people, ticks, rounds] = [values.people, values.ticks, values.rounds].map(Number);
const names =
  positionals.length > 0
    ? positionals
    : Object.keys(BENCHMARKS).filter((name) => !LONG.includes(name));

if (
  [people / TRIBE, ticks, rounds].every((count) => Number.isInteger(count) && count > 0) &&
  names.every((name) => name in BENCHMARKS)
) {
  console.log(
    `${cpus().length} cores of ${cpus()[0].model}, Chromium ${browser.version()}, median of ${rounds}`,
  );
  for (const name of names) await BENCHMARKS[name]({ ...values, people, ticks, rounds });
} else {
  console.error(
    `usage: cargo xtask bench [${Object.keys(BENCHMARKS).join("|")}]... [--people N (a multiple of ${TRIBE})] [--ticks N] [--rounds N] [--only PATTERN] [--profile]`,
  );
  process.exitCode = 2;
}
await close();
