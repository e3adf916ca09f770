import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import type { Options, Preview } from "../../wasm/import/types";
import { Form, formStyles, numberField, textField } from "../panels/form";
import { numberIn } from "../panels/typed";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { readLayer } from "./read";

function optionsFrom(field: (name: string) => string): Options {
  const number = (name: string, label: string): number | undefined =>
    field(name) ? numberIn(field(name), label) : undefined;
  const pair = (first: string, second: string): [number, number] | undefined =>
    field(first) || field(second)
      ? [numberIn(field(first), first), numberIn(field(second), second)]
      : undefined;
  return {
    property: field("property") || "elevation",
    column: field("column") || undefined,
    range: pair("black", "white"),
    centre: pair("latitude", "longitude"),
    widthKm: number("width", "Width"),
    seaLevel: number("sea", "Sea level"),
    peak: number("peak", "Peak"),
    derive: Boolean(field("derive")),
    categorical: field("categorical") ? true : undefined,
    labels: field("labels") ? field("labels").split(/\s*,\s*/) : [],
  };
}

/** Brings in a layer from a file. Nothing changes until its preview is accepted. */
@customElement("hexfolk-import")
export class Import extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      dialog { width: 520px; }
      canvas { width: 100%; border-radius: 10px; }
    `,
  ];

  @state() private preview: Preview | undefined;
  @state() private reading = false;
  @query("dialog") private dialog!: HTMLDialogElement;
  @query("canvas") private canvas!: HTMLCanvasElement;
  private property = "";
  /** The latest reading; one that it has overtaken is stopped. */
  private asked: { file?: File; fields: string; stop: AbortController } | undefined;

  private readonly read = this.onFields("layer", async (field, form) => {
    const [file] = form.querySelector<HTMLInputElement>("[type=file]")?.files ?? [];
    const fields = JSON.stringify([...new FormData(form)]);
    // Leaving a field for the Import button is a change too, and must not withdraw the preview.
    if (this.preview && file === this.asked?.file && fields === this.asked?.fields) return;
    this.asked?.stop.abort();
    const asked = { file, fields, stop: new AbortController() };
    this.asked = asked;
    [this.preview, this.reading] = [undefined, false];
    if (!file) return;
    const options = optionsFrom(field);
    this.reading = true;
    try {
      const resolution = Number(this.world.player.setting("world.resolution"));
      const preview = await readLayer(asked.stop.signal, file, options, resolution);
      if (asked === this.asked) this.show(preview, options.property ?? "");
    } catch (error) {
      if (!asked.stop.signal.aborted) throw error;
    } finally {
      if (asked === this.asked) this.reading = false;
    }
  });

  private show(preview: Preview, property: string): void {
    const { width, height, rgba } = preview;
    Object.assign(this.canvas, { width, height });
    const pixels = new ImageData(Uint8ClampedArray.from(rgba), width, height);
    this.canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    this.preview = preview;
    this.property = property;
  }

  private accept(): void {
    this.apply("layer", () => {
      this.world.player.send(`{"type":"import","layer":${this.preview?.layer}}`);
      this.dialog.close();
      this.tell("add", this.property);
    });
  }

  private options(): TemplateResult {
    const check = (label: string, name: string): TemplateResult =>
      html`<label class="spread">${label}<input type="checkbox" name=${name}></label>`;
    return html`
      <details class="part"><summary>Place a plain image</summary><div class="stack">
        ${numberField("Latitude of its centre", "latitude", "", true)}
        ${numberField("Longitude of its centre", "longitude", "", true)}
        ${numberField("Width (km)", "width")}
        ${numberField("Sea level (0 black, 1 white)", "sea")}
        ${numberField("Peak (m)", "peak")}
      </div></details>
      <details class="part"><summary>Values</summary><div class="stack">
        ${numberField("Black means", "black", "", true)}${numberField("White means", "white", "", true)}
        ${textField("CSV column", "column", "The property's name")}
        ${textField("Terrain names, from 0", "labels", "sea, desert, forest")}
        ${check("They are categories, never to be averaged", "categorical")}
      </div></details>
      <div class="part">${check("Derive land, terrain and climate from it", "derive")}</div>`;
  }

  protected override render(): TemplateResult {
    const { preview } = this;
    return html`
      <button class="outlined" @click=${() => this.dialog.showModal()}>Import a layer…</button>
      <dialog class="card" aria-labelledby="name" @close=${() => this.asked?.stop.abort()}
        @keydown=${(event: Event) => event.stopPropagation()}>
        <form class="stack" @change=${this.read} @submit=${this.read}>
          <div class="spread">
            <h2 id="name" class="name">Import a layer</h2>
            <button type="button" class="square" aria-label="Close" @click=${() => this.dialog.close()}>
              ${icon("close")}</button>
          </div>
          <p class="note">An equirectangular PNG, a latitude and longitude GeoTIFF, or a CSV by
            place or by H3 cell.</p>
          <input type="file" aria-label="Layer file">
          ${textField("Into the property", "property", "elevation")}
          ${this.options()}
          <canvas role="img" aria-label="Preview" ?hidden=${!preview}></canvas>
          <p class="note" role="status">${this.reading ? "Reading…" : (preview?.description ?? nothing)}</p>
          ${this.refusalIn("layer")}
          <button type="button" class="solid" ?disabled=${!preview} @click=${this.accept}>Import</button>
        </form>
      </dialog>`;
  }
}
