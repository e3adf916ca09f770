// Every feature through the page, the element and the command line, on a small input and two large ones.
import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { commandLine } from "./wide-command.js";
import { drawing } from "./wide-drawing.js";
import { run, summarise, time, withSite } from "./wide-probe.js";
import { ROWS, tidy } from "./wide-rows.js";

/** A CSV with a value for each whole degree. */
function layer() {
  const line = (_, index) =>
    `${Math.floor(index / 360) - 89.5},${(index % 360) - 179.5},${randomInt(99)}`;
  return ["latitude,longitude,gold", ...Array.from({ length: 64_800 }, line)].join("\n");
}

/** `step` is where rows begin, and `swept` how far a sweep plays. */
function inputs(seed, people) {
  const input = (parts, step, rest) => {
    const opening = `index.html#${parts}&seed=${seed}`;
    return { opening, link: `${opening}&step=${step}`, step, ...rest };
  };
  const village = {
    scale: "village",
    formula: "mean(people, hunger)",
    chosen: "person:3",
    edit: { type: "set", path: "village.noise", value: 7 },
    setUp: { type: "set", path: "village.people", value: 49 },
  };
  const crowd = `set=village.people=50&set=village.settlements=${people / 50}`;
  return {
    "Village, day 10": input("scenario=village", 72_000, { ...village, swept: 7200 }),
    [`${people} people`]: input(crowd, 900, { ...village, swept: 60 }),
    "Earth, turn 1,500": input("scenario=earth", 1500, {
      scale: "world",
      formula: "mean(populations, size)",
      edit: { type: "set", path: "world.populations.zeal.merge", value: "zeal" },
      setUp: { type: "set", path: "world.resolution", value: 2 },
      swept: 200,
      layer: layer(),
    }),
  };
}

/** From asking for a page until its element is ready. */
async function opened(page) {
  const ready = async (p) => {
    await p.element.ready;
    await p.frame();
    return p.sinceLoading();
  };
  return summarise(await run(page, ready));
}

async function inBrowser(column, input, { wanted, note, profile }) {
  const starts = {
    "Start the page": input.opening,
    "Start an embed": input.opening.replace("index", "embed"),
  };
  for (const [row, path] of Object.entries(starts)) {
    if (wanted(row, column)) note(row, column, await withSite(path, {}, opened));
  }
  const rows = Object.entries(ROWS).filter(
    ([row, { on }]) => wanted(row, column) && (on?.(input) ?? true),
  );
  if (rows.length === 0 && !wanted("Open a link", column)) return;
  // As it would be shared, with a hash to be checked.
  const { link } = JSON.parse(execFileSync(process.env.HEXFOLK_CLI, ["run", "--json", input.link]));
  await withSite(link, {}, async (page) => {
    note("Open a link", column, await opened(page));
    for (const [row, { before, act }] of rows) {
      try {
        await run(page, tidy);
        if (before) await run(page, before, input);
        note(
          row,
          column,
          await time(page, act, { ...input, layer: "" }, profile && `${row}, ${column}`),
        );
      } catch (error) {
        console.error(`${row}: ${column}: ${error.message.split("\n")[0]}`);
        process.exitCode = 1;
      }
    }
  });
}

/** Collects cells, and prints them in aligned columns. */
async function table(heading, cell, fill) {
  const [rows, columns] = [new Map(), new Set()];
  try {
    await fill((row, column, figures) => {
      columns.add(column);
      rows.set(row, { ...rows.get(row), [column]: cell(figures) });
    });
  } finally {
    const line = (name, cells) =>
      name.padEnd(30) + cells.map((it = "") => it.padStart(20)).join("");
    if (rows.size > 0) console.log(`\n${heading}\n${line("", [...columns])}`);
    for (const [row, cells] of rows)
      console.log(
        line(
          row,
          [...columns].map((it) => cells[it]),
        ),
      );
  }
}

const whole = (figure, width) => figure.toFixed(0).padStart(width);
const gaps = ({ p99, worst }) => whole(p99, 5) + whole(worst, 5);

/** `only` is a pattern for the cells to measure, each of which is named "row: column". */
export async function wide({ people, only, profile }) {
  const seed = randomInt(1e6);
  const wanted = (row, column) => new RegExp(only, "i").test(`${row}: ${column}`);
  const columns = Object.entries(inputs(seed, people));
  console.log(`\nSeed ${seed}, once each`);
  await table(
    "At 1280×720, in ms: the time taken, the 99th percentile frame, and the worst",
    (figures) => whole(figures.ms, 6) + gaps(figures),
    async (note) => {
      for (const [name, input] of columns) await inBrowser(name, input, { wanted, note, profile });
    },
  );
  await table(
    "On the command line, in ms",
    ({ ms }) => whole(ms, 6),
    (note) => {
      for (const [name, input] of columns) commandLine(name, input, { wanted, note });
    },
  );
  await table(
    "Frames a second, and in ms the 99th percentile frame and the worst",
    (figures) => figures.fps.toFixed(1) + gaps(figures),
    (note) => drawing({ seed, wanted, note, profile }),
  );
}
