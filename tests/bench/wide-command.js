// What `wide` times on the command line. Each time includes starting the process.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Those that begin from `save` leave the replay out. */
function commands({ opening, link, scale, formula, swept, edit }) {
  return {
    check: ["check", opening],
    "run a link, and save": ["run", link, "--save", "save"],
    "run a save": ["run", "save", "--eval", formula],
    "send a rule edit": ["run", "save", "--send", JSON.stringify(edit)],
    "export the charts": ["export", "save", "--format", "csv"],
    "export a table": [
      "export",
      "save",
      "--format",
      "csv",
      "--of",
      scale === "world" ? "populations" : "people",
    ],
    "export the story": ["export", "save", "--format", "story"],
    "sweep 4 seeds": [
      "sweep",
      opening,
      "--seeds",
      "1..4",
      "--steps",
      `${swept}`,
      "--eval",
      formula,
    ],
    ...(scale === "world" && {
      "export a map": ["export", "save", "--format", "geojson", "--where", "land"],
      "import 64,800 places": ["import", "gold.csv", "--property", "gold", "-o", "gold.json"],
    }),
  };
}

/** Gives each wanted cell to `note`. */
export function commandLine(column, input, { wanted, note }) {
  const rows = Object.entries(commands(input)).filter(([row]) => wanted(`hexfolk ${row}`, column));
  const cwd = mkdtempSync(join(tmpdir(), "hexfolk-"));
  const hexfolk = (words) =>
    execFileSync(process.env.HEXFOLK_CLI, words, { cwd, stdio: ["ignore", "ignore", "inherit"] });
  try {
    writeFileSync(join(cwd, "gold.csv"), input.layer ?? "");
    const first = rows.find(([, words]) => words.includes("save"));
    if (first && !first[1].includes("--save")) hexfolk(["run", input.link, "--save", "save"]);
    for (const [row, words] of rows) {
      const start = performance.now();
      hexfolk(words);
      note(`hexfolk ${row}`, column, { ms: performance.now() - start });
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
