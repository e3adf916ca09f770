import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { GodPower } from "../../wasm/world/types";
import { choiceField, Form, formStyles, textField } from "../panels/form";
import { sprite } from "../panels/sprite";
import { numberIn, numberOrFormula } from "../panels/typed";
import { base, pressed } from "../style/base";

/** The palette: each power as a form, which needs no model. */
@customElement("hexfolk-god-powers")
export class Powers extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      .palette { display: grid; grid-template-columns: repeat(4, 1fr); gap: 4px; }
      .palette button { flex-direction: column; gap: 2px; height: 58px; font-size: 11px; }
      .palette button { background: var(--inset); }
      .palette [aria-pressed="true"] { ${pressed} font-weight: 600; }
    `,
  ];

  @state() private chosen = "help";

  private form({ name, label, about, options, aimed, amount }: GodPower): TemplateResult {
    const isRule = name === "rule";
    const propose = this.onFields("wish", (field) => {
      const [what, target, value] = [field("what"), field("target"), field("value")];
      const formula = isRule && typeof numberOrFormula(value) === "string" ? value : "";
      const number = value && !formula ? numberIn(value, "Amount") : undefined;
      const words = [label, what, value, target].filter(Boolean).join(" · ");
      this.world.player.godWish(words, { power: name, what, target, amount: number, formula });
      this.tell("wished");
    });
    const { selected, scale } = this.world.controls;
    const hint = scale === "world" ? "A people, or 48, 2" : "Everyone, or a name";
    const choices = options.map((option): [string, string] => [
      option,
      option.replace(`${scale}.`, "").replaceAll("_", " "),
    ]);
    return html`<form class="stack" @submit=${propose}>
      <p class="note">${about}.</p>
      ${options.length ? choiceField("What", "what", choices) : nothing}
      ${aimed ? textField("For", "target", hint) : nothing}
      ${aimed && selected ? html`<p class="note">Write “selected” for what is selected.</p>` : nothing}
      ${amount ? textField(isRule ? "Value" : "Amount", "value", String(amount.usual ?? (isRule ? "" : "The usual"))) : nothing}
      ${this.refusalIn("wish")}<button class="solid">Propose</button>
    </form>`;
  }

  protected override render(): TemplateResult {
    const powers = this.world.player.godPowers();
    const power = powers.find(({ name }) => name === this.chosen);
    const button = ({ name, label, icon }: GodPower): TemplateResult => {
      const choose = (): void => {
        this.chosen = name;
      };
      return html`<button aria-pressed=${name === this.chosen} @click=${choose}>
        ${sprite(this.world, icon, 26)}${label}</button>`;
    };
    return html`<div class="palette" role="group" aria-label="Powers">${powers.map(button)}</div>
      ${power ? keyed(power.name, this.form(power)) : nothing}`;
  }
}
