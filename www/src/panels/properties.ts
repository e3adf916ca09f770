import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { Legend } from "../../wasm/world/types";
import { base } from "../style/base";
import { Form, formStyles, numberField, textField } from "./form";
import { numberIn, numberOrFormula } from "./typed";

/** Adds and removes properties of hexes, and sets their ranges and colours. */
@customElement("hexfolk-properties")
export class Properties extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      .colours { display: flex; flex-wrap: wrap; }
    `,
  ];

  @property({ attribute: false }) legend!: Legend;

  private readonly restyle = this.onFields("style", (field) => {
    const range = [numberIn(field("low"), "Lowest"), numberIn(field("high"), "Highest")];
    const colours = this.legend.colours.map((_, index) => field(`colour${index}`));
    this.set(this.legend.path, { range, colours });
  });

  private readonly add = this.onFields("add", (field, form) => {
    const name = field("name");
    if (this.world.player.legends().hexes.some((known) => known.name === name.toLowerCase())) {
      throw new Error(`There is a property called \`${name}\` already.`);
    }
    const start = numberOrFormula(field("start")) || 0;
    this.set(`${this.world.controls.scale}.hexes`, { [name]: { start } });
    form.reset();
    this.tell("add", name);
  });

  private look({ label, path, range, colours }: Legend): TemplateResult {
    return html`<details class="part">
      <summary>Range and colours</summary>
      <form class="stack" @submit=${this.restyle}>
        ${numberField("Lowest", "low", range[0], true)}${numberField("Highest", "high", range[1], true)}
        <div class="colours">
          ${colours.map(
            (colour, index) => html`<input type="color" name="colour${index}"
              aria-label="Colour ${index + 1}" .value=${colour}>`,
          )}
        </div>
        ${this.refusalIn("style")}
        <div class="spread">
          <button class="outlined">Apply</button>
          <button type="button" class="outlined" aria-label="Remove ${label}"
            @click=${() => this.apply("style", () => this.set(path, null))}>Remove</button>
        </div>
      </form>
    </details>`;
  }

  protected override render(): TemplateResult {
    return html`
      ${this.legend.labels.length > 0 ? nothing : keyed(this.legend.name, this.look(this.legend))}
      <details class="part">
        <summary>New property</summary>
        <form class="stack" @submit=${this.add}>
          ${textField("Name", "name", "iron")}${textField("Starts at", "start", "0, or a formula")}
          ${this.refusalIn("add")}
          <button class="outlined">Add</button>
        </form>
      </details>`;
  }
}
