import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { Job } from "../../wasm/world/types";
import { fileName, offerFile, offerStory } from "../panels/file";
import { Form, formStyles } from "../panels/form";
import { countIn } from "../panels/typed";
import { base } from "../style/base";
import { clip, picture } from "./picture";
import { wholePage } from "./whole";

const OVER_TIME = "series";

/** Progress is shown in so many steps, since each is a rendering. */
const NOTCHES = 25;

const REGIONS: [string, string][] = [
  ["people > 0", "Settled hexes"],
  ["land", "All land"],
  ["1", "Every hex"],
];

type Field = (name: string) => string;

/** This moment as files for other programs. */
@customElement("hexfolk-exports")
export class Exports extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      form.spread { flex-wrap: wrap; }
      .what { flex: 1 0 170px; }
      @container (width < 560px) { form:has(.field) .what { flex-basis: 100%; } }
      .field { width: auto; }
      input.field { width: 64px; text-align: right; }
      form.spread > button { flex: none; margin-left: auto; }
      progress { width: 120px; }
    `,
  ];

  /** The file that is being made, and the share of it that is done, where that is known. */
  @state() private making: { name: string; done?: number } | undefined;
  private cancelling = new AbortController();

  protected override gone(): void {
    this.cancelling.abort();
  }

  private readonly report = (share: number): void => {
    const done = Math.round(share * NOTCHES) / NOTCHES;
    if (this.making && done !== this.making.done) this.making = { ...this.making, done };
  };

  private async make(name: string, work: () => unknown): Promise<void> {
    [this.making, this.cancelling] = [{ name }, new AbortController()];
    try {
      await this.world.instance.supply("exports");
      await work();
    } catch (error) {
      if (!this.cancelling.signal.aborted) throw error;
    } finally {
      this.making = undefined;
    }
  }

  /** A file is named for the moment that it is of, though the run plays on while it is made. */
  private async offer(ending: string, making: Promise<BlobPart>, type: string): Promise<void> {
    const name = fileName(this.world) + ending;
    const contents = await making;
    this.cancelling.signal.throwIfAborted();
    offerFile(name, contents, type);
  }

  private made(job: Job): Promise<Blob> {
    return this.world.work(job, this.cancelling.signal);
  }

  private readonly savePicture = async (field: Field): Promise<void> => {
    const size = [countIn(field("Width"), "Width"), countIn(field("Height"), "Height")] as const;
    await this.offer(
      ".png",
      picture(this.world, ...size, true, this.cancelling.signal),
      "image/png",
    );
  };

  private readonly saveClip = async (field: Field): Promise<void> => {
    const { signal } = this.cancelling;
    const name = fileName(this.world);
    const video = await clip(this.world, Number(field("Length")), this.report, signal);
    signal.throwIfAborted();
    offerFile(name + (video.type.includes("mp4") ? ".mp4" : ".webm"), video, video.type);
  };

  private readonly saveTable = async (field: Field): Promise<void> => {
    const of = field("Rows");
    const { player } = this.world;
    const job = of === OVER_TIME ? player.series(this.report) : player.entities(of);
    await this.offer(`-${of}.csv`, this.made(job), "text/csv");
  };

  private readonly saveMap = async (field: Field): Promise<void> => {
    const job = this.world.player.geojson(field("Hexes"));
    await this.offer(".geojson", this.made(job), "application/geo+json");
  };

  private readonly savePage = async (): Promise<void> => {
    await this.offer(".html", wholePage(this.world, this.cancelling.signal), "text/html");
  };

  /** One button saves and then cancels, so that the focus is never lost. */
  private kind(
    name: string,
    hint: string,
    save: (field: Field) => unknown,
    fields?: TemplateResult,
  ): TemplateResult {
    const { making } = this;
    const busy = making?.name === name;
    const submit = this.onFields(name, (field) =>
      busy ? this.cancelling.abort() : this.make(name, () => save(field)),
    );
    return html`
      <form class="spread part" @submit=${submit}>
        <div class="what"><h3>${name}</h3><p class="note">${hint}</p></div>
        ${busy ? html`<progress aria-label="Making it" value=${making.done ?? nothing}></progress>` : nothing}
        <span ?hidden=${busy}>${fields}</span>
        <button class=${busy ? "outlined" : "solid"} aria-label="${busy ? "Cancel" : "Save"} ${name}"
          ?disabled=${making && !busy}>${busy ? "Cancel" : "Save"}</button>
      </form>
      ${this.refusalIn(name)}`;
  }

  protected override render(): TemplateResult {
    const { world } = this;
    const side = (name: string, value: number): TemplateResult =>
      html`<input class="field number" name=${name} aria-label=${name} inputmode="numeric" value=${value}>`;
    const choice = (name: string, choices: string[][]): TemplateResult =>
      html`<select class="field" name=${name} aria-label=${name}>
        ${choices.map(([value, words]) => html`<option value=${value ?? ""}>${words}</option>`)}</select>`;
    const lengths = [3, 5, 10, 30].map((seconds) => [`${seconds}`, `${seconds} seconds`]);
    const tables = world.player.collections().map((name) => [name, `The ${name} now`]);
    return html`
      ${this.kind("Picture", "A PNG with names, the legend and the date", this.savePicture, html`${side("Width", 1920)} × ${side("Height", 1080)}`)}
      ${this.kind("Clip", "A video of what comes next, at the present speed", this.saveClip, choice("Length", lengths))}
      ${this.kind("Table", "CSV, for a spreadsheet or a notebook", this.saveTable, choice("Rows", [[OVER_TIME, "The charts so far"], ...tables]))}
      ${
        world.controls.scale === "world"
          ? this.kind(
              "Map",
              "GeoJSON of this turn, with H3 ids",
              this.saveMap,
              choice("Hexes", REGIONS),
            )
          : nothing
      }
      ${this.kind("Story", "Markdown, with your notes, the seed, the changed rules and a link", () => offerStory(world))}
      ${this.kind("Web page", "One HTML file with its own engine. It runs from disk with no network", this.savePage)}`;
  }
}
