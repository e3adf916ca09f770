import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { messageOf } from "../element/message";
import { base } from "../style/base";
import { breakdown, breakdownStyles, partsOf, sum } from "./breakdown";
import { askForChart } from "./chart-this";
import { fine } from "./numbers";
import { Panel } from "./panel";

const EXAMPLES: Record<string, string[]> = {
  village: ["count(people)", "mean(people, hunger)", "deaths / day"],
  world: ["count(identities)", "sum(populations, size)", "mean(hexes, rainfall, land)"],
};

/** Answers a formula about the world, and keeps the answer current. */
@customElement("hexfolk-formula")
export class FormulaBox extends Panel {
  static override styles = [
    base,
    breakdownStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; }
      .examples { display: flex; flex-wrap: wrap; gap: 6px; }
      .examples button { min-height: 28px; padding: 0 8px; border: 1px solid var(--line); }
    `,
  ];

  @state() private formula = "";

  /** The answer as the formula was written. To say each later one would never end. */
  private announced = "";

  private ask(formula: string): void {
    this.formula = formula;
    try {
      this.announced = `Value: ${fine(this.world.player.evaluate(formula))}`;
    } catch {
      // The refusal announces itself.
      this.announced = "";
    }
  }

  private answer(): TemplateResult | typeof nothing {
    if (!this.formula.trim()) return nothing;
    try {
      const part = this.world.player.explain(this.formula);
      return html`<div class="breakdown">
        ${partsOf(part).map(breakdown)}${sum("Value", part.value, part.text)}
      </div>
      <button class="outlined" @click=${(event: Event) => askForChart(event, { formula: this.formula })}>Chart this</button>`;
    } catch (error) {
      return html`<p class="cause refusal" role="status">${messageOf(error)}</p>`;
    }
  }

  protected override render(): TemplateResult {
    return html`
      <textarea class="field code" aria-label="Formula" rows="3" autocapitalize="off"
        spellcheck="false" placeholder="Ask the world for any number" .value=${this.formula}
        @input=${({ target }: Event) => this.ask((target as HTMLTextAreaElement).value)}></textarea>
      ${this.answer()}
      <p class="unseen" aria-live="polite">${this.announced}</p>
      <div class="examples" role="group" aria-label="Examples">
        ${EXAMPLES[this.world.controls.scale]?.map(
          (text) => html`<button class="code" @click=${() => this.ask(text)}>${text}</button>`,
        )}
      </div>`;
  }
}
