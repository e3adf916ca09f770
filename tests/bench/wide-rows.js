// What `wide` times in the browser. Each function runs in the page, on the probe and an input, so
// it can use nothing else. A row begins paused with no drawer open and nothing selected.

const play = ({ element }) => element.play();
const watch = ({ during }) => during(1000);
const village = ({ scale }) => scale === "village";
const globe = ({ scale }) => scale === "world";

/** From the press until a second later. */
const drawer = (name) => [
  `${name}, playing`,
  { before: play, act: `async (p) => { await p.press("${name}"); await p.during(1000); }` },
];

const exported = (kind, choice, on) => ({
  on,
  before: `async (p) => {
    await p.press("Share");
    await p.press("Export");
    await p.world.instance.supply("exports");
    const [name, value] = ${JSON.stringify(choice ?? [])};
    if (name) (await p.one("select[name=" + name + "]")).value = value;
  }`,
  act: `(p) => Promise.all([p.call(URL, "revokeObjectURL"), p.press("Save ${kind}")])`,
});

/** `act` is timed, after `before`. `on` picks the inputs that a row is for. */
export const ROWS = {
  Playing: { before: play, act: ({ during }) => during(6000) },
  "Top speed": {
    before: (p) => p.player.setSpeed("max"),
    act: (p) => p.element.play().then(() => p.during(1000)),
  },
  "Playing at 16×": {
    before: (p) => p.player.setSpeed("16"),
    act: (p) => p.element.play().then(() => p.during(1000)),
  },
  "A step back": { act: (p) => p.element.seek(p.player.controls().step - 1) },
  "A seek to the past": { act: (p, { step }) => p.element.seek(Math.floor(step * Math.random())) },
  Scrubbing: {
    act: (p, { step }) => p.during(1000, (ms) => p.world.goTo(Math.floor(step * (1 - ms / 2000)))),
  },
  Why: {
    act: (p, { chosen }) => {
      p.player.select(chosen ?? `population:${p.player.evaluate("min(populations, id)")}`);
      return p.until(() => p.player.why());
    },
  },
  "Inspector's tabs, playing": {
    before: (p, { chosen }) => p.element.steer(`select=${chosen ?? "hex:9000"}&play`),
    act: async (p) => {
      await p.during(500);
      for (const tab of p.all("[role=tab]")) {
        tab.click();
        await p.during(150);
      }
    },
  },
  ...Object.fromEntries(
    "Paint Place God Overlays Rules Charts Chronicle Branches Stops Formula Performance Share"
      .split(" ")
      .map(drawer),
  ),
  "Build, playing": { ...drawer("Build")[1], on: village },
  "An overlay, playing": {
    before: play,
    act: (p) => p.element.steer("overlay=elevation").then(() => p.during(1000)),
  },
  "Zoomed right out, playing": {
    before: (p) => {
      p.camera = p.player.quickFragment(false).match(/camera=[^&]*/)[0];
      return p.element.play();
    },
    act: (p) => p.during(1500, () => p.player.zoom(0.9)),
  },
  "Resizing, playing": {
    before: play,
    act: async ({ element, during }) => {
      await during(700, (ms) =>
        element.style.setProperty("width", `${1280 - Math.round(ms / 2)}px`),
      );
      element.style.removeProperty("width");
      await during(300);
    },
  },
  "The flat map, playing": {
    on: globe,
    before: play,
    act: async ({ player, during }) => {
      for (const flat of [true, false]) {
        player.setFlat(flat);
        await during(500);
      }
    },
  },
  "Finding a rule, playing": {
    before: (p) => p.press("Rules").then(() => p.element.play()),
    act: async (p) => {
      const field = await p.one("[aria-label='Find a rule']");
      for (const value of ["s", "sc", "sco"]) {
        Object.assign(field, { value }).dispatchEvent(new Event("input"));
        await p.during(200);
      }
    },
  },
  "The whole scenario, playing": {
    before: (p) => p.press("Rules").then(() => p.element.play()),
    act: (p) => p.press("Whole file").then(() => p.during(1000)),
  },
  "A chart's past": {
    before: (p) => p.press("Charts").then(() => p.one("hexfolk-plot")),
    act: async (p, { formula }) => {
      p.player.addChart(`${formula} + 1`);
      await p.until(() => p.all("hexfolk-plot")[0].plot.own);
      await p.until(() => !p.all("hexfolk-charts")[0].filling && !p.all(".filling")[0]);
    },
  },
  "The God's answer": {
    before: (p) => p.press("God").then(() => p.one(".questions button")),
    act: async (p) => {
      p.all(".questions button")[0].click();
      await p.until(() => !p.player.godTidings().busy);
    },
  },
  "A forecast, paused": { before: (p) => p.press("God"), act: watch },
  "Script: evaluate": { act: (p, { formula }) => p.element.evaluate(formula) },
  "Script: status": { act: (p) => p.element.status() },
  "Script: share": { act: (p) => p.element.share() },
  "Script: save": { act: (p) => p.element.save() },
  "Export a picture": exported("Picture"),
  "Export the charts": exported("Table", ["Rows", "series"]),
  "Export the people": exported("Table", ["Rows", "people"], village),
  "Export the populations": exported("Table", ["Rows", "populations"], globe),
  "Export the hexes": exported("Table", ["Rows", "hexes"]),
  "Export a map": exported("Map", ["Hexes", "land"], globe),
  "Export the story": exported("Story"),
  "Export a web page": exported("Web page"),
  "Export a clip of 3 s": exported("Clip", ["Length", "3"]),
  "A sweep of 4 seeds": {
    before: async (p, { swept }) => {
      await p.press("Luck");
      (await p.one("[name=seeds]")).value = "1..4";
      (await p.one("[name=end]")).value = swept;
    },
    act: async (p) => {
      await p.press("Run them");
      await p.until(() => p.all("[role=status]").some((it) => it.textContent === "4 of 4 runs"));
    },
  },
  "A rule edit": { act: (p, { edit }) => p.element.send(edit) },
  "A brush stroke": {
    before: (p) => p.press("Paint").then(() => p.until(() => p.player.controls().tool.brush)),
    act: async ({ player, during }) => {
      player.press(1, 600, 300, true);
      await during(500, (ms) => player.slide(1, 600 + ms / 2, 300 + ms / 5));
      player.release(1, false);
    },
  },
  Undo: { act: (p) => p.world.attempt((player) => player.undo()).then(() => p.world.arrived()) },
  "Import 64,800 places": {
    on: globe,
    before: async (p, { layer }) => {
      await p.press("Paint");
      await p.press("Import a layer…");
      (await p.one("dialog [name=property]")).value = "gold";
      const files = new DataTransfer();
      files.items.add(new File([layer], "gold.csv"));
      (await p.one("[aria-label='Layer file']")).files = files.files;
    },
    act: async (p) => {
      p.all("[aria-label='Layer file']")[0].dispatchEvent(new Event("change", { bubbles: true }));
      await p.press("Import");
    },
  },
  "Branch in the past": {
    before: (p) => p.element.seek(p.player.controls().step - 20),
    act: (p, { edit }) => p.element.send(edit),
  },
  "Side by side, playing": {
    before: (p) => p.press("Branches"),
    act: async (p) => {
      await p.press("Split in two");
      await p.until(() => p.player.sides().every((side, _, [own]) => side.step === own.step));
      await p.element.play();
      await p.during(1000);
    },
  },
  "Keeping a change": {
    act: (p) => {
      p.player.setTitle(`Run ${Math.random()}`);
      return p.call(IDBObjectStore.prototype, "put");
    },
  },
  "Visit and return": {
    on: globe,
    act: async (p) => {
      await p.element.send({
        type: "visit",
        population: p.player.evaluate("min(populations, id)"),
      });
      await p.during(500);
      await p.element.send({ type: "leave" });
      await p.during(500);
    },
  },
  "Script: load a save": {
    before: async (p) => {
      p.saved = await p.element.save();
    },
    act: (p) => p.element.load(p.saved),
  },
  "Run again": {
    before: (p) => p.press("Branches"),
    act: (p) => p.press("Run again").then(() => p.during(2000)),
  },
  "A change of set-up": {
    act: (p, { setUp }) => p.element.send(setUp).then(() => p.during(1000)),
  },
  "A new seed": { act: (p) => p.press("New seed").then(() => p.during(2000)) },
  "Another scenario": { act: (p) => p.element.load("#scenario=famine").then(() => p.during(1000)) },
};

/** Undoes whatever a row has left on screen. */
export async function tidy(p) {
  for (const dialog of p.all("dialog[open]")) dialog.close();
  await p.element.pause();
  if (p.camera) await p.element.steer(p.camera);
  await p.press("Inspect");
  p.player.setSpeed("1");
  p.player.stopComparing();
  p.player.select();
  p.player.setOverlay();
  await p.world.arrived();
  await p.frame();
}
