import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { formStyles } from "../panels/form";
import { notch } from "../panels/numbers";
import { numberOrFormula } from "../panels/typed";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { EditablePart } from "./part";

export type Leaf = number | boolean | string | string[];

export const NEW_RUN = "This is part of the set-up, so applying it starts a new run.";

/** The editor itself shows why. */
export const NOT_APPLIED = html`<p class="note" role="alert">Not applied; the rules are as they were.</p>`;

/** A slider reaches from 0 to a round number that leaves room to grow. */
function reachFor(value: number): number {
  const size = 3 * Math.abs(value) || 10;
  const decade = 10 ** Math.floor(Math.log10(size));
  return (Math.sign(value) || 1) * Number((Math.ceil(size / decade) * decade).toPrecision(2));
}

interface Draft {
  text: string;
  /** Whether it is a list of names, which is edited as JSON. */
  list: boolean;
}

/** One value of the scenario: a slider, a switch or a formula. Each change is a command. */
@customElement("hexfolk-rule")
export class Rule extends EditablePart<Draft> {
  static override styles = [
    base,
    formStyles,
    css`
      :host { gap: 4px; padding: 2px 0; }
      .label { flex: 1; min-width: 0; overflow-wrap: anywhere; }
      [type="range"] { flex: 0 1 110px; }
      .field.number { flex: none; width: 68px; min-height: 28px; padding: 2px 8px; text-align: right; }
      .text { position: relative; display: block; min-height: 28px; padding: 5px 10px; background: var(--inset); text-align: left; }
      .text span { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 4; overflow: hidden; }
      .text.short { max-width: 60%; }
      .square { width: 24px; margin-left: -4px; color: var(--muted); }
      @media (hover: hover) { .text:hover { outline: 1px solid var(--losing); } }
    `,
  ];

  @property() label = "";
  @property({ attribute: false }) value: Leaf = 0;
  @state() private held: number | undefined;
  private slider: { reach: number; step: number } | undefined;

  private command(value: unknown): string {
    return JSON.stringify({ type: "set", path: this.path, value });
  }

  private commandFor(text: string): string {
    if (this.draft?.list) return this.command(JSON.parse(text));
    const lines = text.trim().split("\n");
    if (lines.length > 1) return this.command(lines);
    return this.command(typeof this.value === "number" ? numberOrFormula(text) : lines[0]);
  }

  private edit(): void {
    const text = [this.value].flat().join("\n");
    try {
      // Only the engine knows whether an array is the lines of a formula.
      if (Array.isArray(this.value)) this.world.player.check(this.command(text));
      this.open({ text, list: false });
    } catch {
      this.open({ text: JSON.stringify(this.value), list: true });
    }
  }

  private submit(): void {
    this.apply("editor", () => {
      this.world.player.send(this.commandFor(this.draft?.text ?? ""));
      this.close();
    });
  }

  private editor({ text, list }: Draft): TemplateResult {
    const check = async (text: string): Promise<string | undefined> =>
      this.world.player.check(this.commandFor(text)) ? NEW_RUN : undefined;
    const take = ({ detail }: CustomEvent<string>): void => this.change({ text: detail });
    return html`<b class="label">${this.label}</b>
      <hexfolk-code .world=${this.world} label=${this.path} .text=${text} .path=${list ? undefined : this.path}
        .words=${this.words} .check=${check} @edit=${take} @apply=${this.submit}></hexfolk-code>
      ${this.refused("editor") ? NOT_APPLIED : nothing}
      <div class="spread"><button class="outlined" @click=${this.close}>Cancel</button>
        <button class="outlined" title="Ctrl+Enter" @click=${this.submit}>Apply</button></div>`;
  }

  private number(value: number): TemplateResult {
    if (!this.slider || value / this.slider.reach > 1 || value / this.slider.reach < 0) {
      const reach = reachFor(value);
      this.slider = {
        reach,
        step: Number.isInteger(value) ? Math.max(1, notch(reach)) : notch(reach),
      };
    }
    const { reach, step } = this.slider;
    const hold = ({ target }: Event): void => {
      this.held = (target as HTMLInputElement).valueAsNumber;
    };
    const change = ({ target }: Event): void => {
      const typed = (target as HTMLInputElement).value;
      this.held = undefined;
      this.apply("part", () => this.set(this.path, numberOrFormula(typed)));
    };
    const shown = String(this.held ?? value);
    return html`<div class="spread"><span class="label">${this.label}</span>
      <input type="range" class="slider" aria-label="${this.path} slider" min=${Math.min(0, reach)} max=${Math.max(0, reach)}
        step=${step} .value=${live(shown)} @input=${hold} @change=${change}>
      <input class="field number" aria-label=${this.path} autocomplete="off" .value=${shown} @change=${change}>
      <button class="square" aria-label="Edit ${this.path}" title="Write a formula instead"
        @click=${this.edit}>${icon("formula", 14)}</button></div>`;
  }

  private closed(): TemplateResult {
    const { value, label, path } = this;
    if (typeof value === "number") return this.number(value);
    if (typeof value === "boolean") {
      return html`<label class="spread">${label}<input type="checkbox" .checked=${live(value)}
        @change=${() => this.apply("part", () => this.set(path, !value))}></label>`;
    }
    const text = [value].flat().join("\n");
    const short = text.length < 26 && !text.includes("\n");
    const button = html`<button class="text cause ${short ? "short" : ""}" title="Edit ${path}"
      @click=${this.edit}><i class="unseen">Edit ${label}: </i><span>${text}</span></button>`;
    const row = html`<span class="label">${label}</span>${button}`;
    return short ? html`<div class="spread">${row}</div>` : row;
  }

  protected override render(): TemplateResult {
    return html`${this.draft === undefined ? this.closed() : this.editor(this.draft)}${this.refusalIn("part")}`;
  }
}
