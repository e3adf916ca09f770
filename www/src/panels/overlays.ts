import { css, html, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { Legend } from "../../wasm/world/types";
import { base, pressed } from "../style/base";
import { choiceField, Form, formStyles } from "./form";

/** What stands for a population's property in a hex, as the start of a formula. */
const TALLIES: [string, string][] = [
  ["", "The largest population"],
  ["total.", "Their total"],
  ["mean.", "Their average"],
];

/** Ways of looking at the land. None of them changes the run. */
@customElement("hexfolk-overlays")
export class Overlays extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      .choices { display: flex; flex-wrap: wrap; gap: 6px; }
      .choices button { min-height: 28px; padding: 0 10px; background: var(--inset); }
      .choices [aria-pressed="true"] { ${pressed} }
    `,
  ];

  @state() private tally = "mean.";

  private colourBy(formula?: string): void {
    this.apply("formula", () => this.world.player.setOverlay(formula));
  }

  private choice(label: string, formula?: string): TemplateResult {
    return html`<button aria-pressed=${this.world.controls.overlay?.name === formula}
      @click=${() => this.colourBy(formula)}>${label}</button>`;
  }

  private populations(legends: Legend[]): TemplateResult {
    const retally = ({ target }: Event): void => {
      const shown = legends.find(
        ({ name }) => this.tally + name === this.world.controls.overlay?.name,
      );
      this.tally = (target as HTMLSelectElement).value;
      if (shown) this.colourBy(this.tally + shown.name);
    };
    return html`
      <h3>Colour by populations</h3>
      <div class="choices">${legends.map(({ name, label }) => this.choice(label, this.tally + name))}</div>
      <div @change=${retally}>${choiceField("In each hex", "tally", TALLIES, this.tally)}</div>`;
  }

  private toggle(label: string, on: boolean, set: (on: boolean) => void): TemplateResult {
    return html`<label class="spread">${label}
      <input type="checkbox" .checked=${on} @change=${() => set(!on)}></label>`;
  }

  protected override render(): TemplateResult {
    const { player, controls } = this.world;
    const { hexes, populations } = player.legends();
    // Terrain is no number, and is what the map shows with no overlay.
    const numbers = hexes.filter(({ name }) => name !== "terrain");
    const globe = controls.scale === "world";
    return html`
      <h3>Colour by hexes</h3>
      <div class="choices">
        ${this.choice("Nothing")}${numbers.map(({ name, label }) => this.choice(label, name))}
      </div>
      ${
        globe
          ? this.populations(populations)
          : html`<h3>Look into a mind</h3>
            <div class="choices">${this.choice("Belief and truth", "belief")}</div>
            <p class="note">The upper bar is what the selected person believes, or else the settlement, and
              the lower is what the plant really holds. A question mark is one that is not in mind. A tree's figure is her trust in it, from 0 to 1.</p>`
      }
      <form class="spread" @submit=${this.onFields("formula", (field) => player.setOverlay(field("formula") || undefined))}>
        <input class="field code" name="formula" aria-label="Colour by a formula"
          placeholder="Any formula" autocomplete="off" autocapitalize="off" spellcheck="false">
        <button class="solid">Show</button>
      </form>
      ${this.refusalIn("formula")}
      <div class="part">
        ${
          globe
            ? [
                this.toggle("Show peoples", controls.peoples, player.setPeoples),
                this.toggle("Flat map", controls.flat, player.setFlat),
              ]
            : this.toggle("Shade unexplored land", controls.fog, player.setFog)
        }
      </div>`;
  }
}
