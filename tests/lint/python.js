// Lints the Python files and checks their format, with Ruff's own WebAssembly build, which needs
// no Python. `--write` formats them.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";

const FOLDER = "data/earth";
const settings = {
  "line-length": 120,
  "target-version": "py310",
  lint: { select: ["ANN", "B", "E", "F", "I", "NPY", "UP", "W"] },
};

const ruff = new Workspace(settings, PositionEncoding.Utf16);
for (const name of readdirSync(FOLDER).filter((name) => name.endsWith(".py"))) {
  const path = `${FOLDER}/${name}`;
  if (process.argv.includes("--write"))
    writeFileSync(path, ruff.format(readFileSync(path, "utf8")));
  const text = readFileSync(path, "utf8");
  const faults = ruff.check(text).map((it) => `${it.start_location.row}: ${it.code} ${it.message}`);
  if (ruff.format(text) !== text) faults.push(" run `node tests/lint/python.js --write`");
  for (const fault of faults) console.error(`${path}:${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
