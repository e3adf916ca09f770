import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import type { Choice, Part, Why } from "../../wasm/world/types";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { breakdown, breakdownStyles, chartable, partsOf, sum } from "./breakdown";
import { fine, whole } from "./numbers";
import { Paced } from "./paced";
import { scoreBar, scoreBarStyles } from "./score-bar";
import "./sections";
import { sprite } from "./sprite";

/** Scores that are all smaller than this are told apart by their decimals. */
const FINE_BELOW = 10;

/** This many impossible actions are folded away, however many others there are. */
const MANY_BARRED = 6;

/** One decision: every action ranked, and the terms of whichever is picked out. */
@customElement("hexfolk-why")
export class WhyTab extends Paced {
  static override styles = [
    base,
    breakdownStyles,
    scoreBarStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; }
      .legend { display: flex; align-items: center; gap: 5px; font-size: 11px; }
      .legend i { width: 12px; height: 9px; margin-left: 5px; border-radius: 2px; }
      ol { margin: 0 -6px 6px; }
      li button {
        display: grid;
        grid-template-columns: 18px minmax(0, 122px) minmax(40px, 1fr) 24px 28px;
        gap: 0 6px;
        width: 100%;
        min-height: 24px;
        padding: 2px 6px;
        border-radius: 8px;
        text-align: left;
      }
      @media (hover: hover) { li button:hover { background: var(--inset); } }
      li:not(.chosen) [aria-pressed="true"] { background: var(--inset); }
      ol.noiseless button { grid-template-columns: 18px minmax(0, 136px) minmax(40px, 1fr) 34px; }
      .barred summary { margin: -6px 0 6px; padding: 4px 0; }
      .label { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      .number { text-align: right; white-space: nowrap; }
      .noise { color: var(--muted); font-size: 11px; }
      .obstacle { grid-column: 2 / -1; font-size: 11px; line-height: 1.2; }
      .blocked .label, .blocked b { color: var(--muted); font-weight: 400; }
      .chosen { --bar: var(--accent); }
      .chosen .label { font-weight: 600; }
      .chosen b { color: var(--accent); }
      .link { min-height: 24px; color: var(--data); font-size: 12px; }
      .outlined { display: var(--in-app-only, inline-flex); }
      .breakdown + .note { margin-top: 4px; }
      @media (pointer: coarse) { li button { min-height: 32px; } }
    `,
  ];

  @property({ attribute: false }) why: Why | undefined;
  /** The action whose terms are open, if the visitor has picked one other than the winner. */
  @state() private picked: string | undefined;

  /** Whether each formula that has been tried can be charted. One that reads a target cannot. */
  private readonly tried = new Map<string, boolean>();

  private readonly formulaOf = ({ source, text }: Part): string | undefined => {
    if (text !== undefined || !/[a-z]/i.test(source)) return undefined;
    const [kind, id] = this.why?.subject.split(":") ?? [];
    const formula = `mean(${kind === "person" ? "people" : "populations"}, ${source}, id = ${id})`;
    try {
      if (!this.tried.has(formula)) this.world.player.evaluate(formula);
      this.tried.set(formula, this.tried.get(formula) ?? true);
    } catch {
      this.tried.set(formula, false);
    }
    return this.tried.get(formula) ? formula : undefined;
  };

  private editRule({ action }: Choice): void {
    const village = this.world.controls.scale === "village";
    this.world.sought = village ? `actions.${action}.score` : "migration.score";
    this.dispatchEvent(new CustomEvent("rule", { bubbles: true, composed: true }));
  }

  private option(choice: Choice, scale: number, open: boolean): TemplateResult {
    const { action, label, noise, total, chosen, obstacle } = choice;
    const pick = (): void => {
      this.picked = chosen ? undefined : action;
    };
    return html`<li class=${chosen ? "chosen" : obstacle ? "blocked" : ""}>
      <button aria-pressed=${open} @click=${pick}>
        ${sprite(this.world, choice.icon)}
        <span class="label" title=${label}>${label}</span>
        ${scoreBar(total - noise, total, scale)}
        <span class="noise number" ?hidden=${!this.why?.noise}>
          <span class="unseen">noise </span>${noise >= 0.5 ? "+" : ""}${whole(noise)}</span>
        <b class="number"><span class="unseen">total </span>${scale < FINE_BELOW ? total.toFixed(2) : whole(total)}</b>
        ${obstacle ? html`<span class="obstacle note">${obstacle}</span>` : nothing}
      </button>
    </li>`;
  }

  private terms(choice: Choice, dial: number): TemplateResult {
    const extra = (label: string, note: string, value: number, part?: Part): TemplateResult =>
      breakdown({ source: "", parts: [], ...part, label, note, value, operator: "+" } as Part);
    const { commitment, commitmentBreakdown, link } = choice;
    return html`<div class="breakdown">
      ${partsOf(choice.breakdown).map((part) => chartable(part, this.formulaOf))}
      ${commitment === 0 ? nothing : extra("Habit", "already under way", commitment, commitmentBreakdown)}
      ${dial === 0 ? nothing : extra("Noise", `a dice roll, up to ±${fine(dial)}`, choice.noise)}
      ${sum(choice.label, choice.total)}
      ${link && html`<button class="link" @click=${() => this.world.player.select(link)}>Go to that hex</button>`}
    </div>`;
  }

  protected override render(): TemplateResult {
    if (!this.why) return html`<p class="note">Replaying the moment of decision…</p>`;
    const { options, note, when, noise, sections } = this.why;
    const open =
      options.find(({ action }) => action === this.picked) ??
      options.find(({ chosen }) => chosen) ??
      options[0];
    // In a town most actions belong to other people's jobs, and would bury the few that she had.
    const barred = options.filter(({ obstacle }) => obstacle);
    const folded = barred.length >= Math.min(options.length / 2, MANY_BARRED) ? barred : [];
    const shown = options.filter((choice) => !folded.includes(choice));
    const scale = Math.max(1e-9, ...shown.flatMap(({ total, noise }) => [total, total - noise]));
    const list = (choices: Choice[]): TemplateResult => html`<ol class=${noise ? "" : "noiseless"}>
      ${repeat(
        choices,
        ({ action }) => action,
        (choice) => this.option(choice, scale, choice === open),
      )}</ol>`;
    return html`
      <div class="spread">
        <h3>Options</h3>
        <p class="legend note" ?hidden=${!noise}><i class="added"></i>noise added<i class="taken"></i>taken off</p>
      </div>
      ${list(shown)}
      ${
        folded.length > 0
          ? html`<details class="barred"><summary class="note">${folded.length} more, not possible now</summary>
            ${list(folded)}</details>`
          : nothing
      }
      <div class="spread">
        <h3>${open?.chosen ? "Why it won" : "How it scored"}</h3><p class="note">${when}</p>
      </div>
      ${open ? keyed(open.action, this.terms(open, noise)) : nothing}
      ${note ? html`<p class="note">${note}</p>` : nothing}
      ${open && html`<button class="outlined" @click=${() => this.editRule(open)}>${icon("rules", 16)}Edit this rule</button>`}
      <hexfolk-sections .world=${this.world} .sections=${sections}></hexfolk-sections>`;
  }
}
