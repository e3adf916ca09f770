import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { Row, Section } from "../../wasm/world/types";
import { base } from "../style/base";
import { breakdown, breakdownStyles, partsOf, sum } from "./breakdown";
import { chartThis } from "./chart-this";
import { Paced } from "./paced";
import { sprite } from "./sprite";
import { swatch } from "./swatch";

/** One tab of any card. It knows nothing of what the rows mean. */
@customElement("hexfolk-sections")
export class Sections extends Paced {
  static override styles = [
    base,
    breakdownStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; }
      h3 { margin-bottom: 2px; }
      .row { display: flex; align-items: center; gap: 8px; min-height: 26px; border-radius: 6px; }
      .label { flex: 1; min-width: 72px; }
      .label::first-letter { text-transform: uppercase; }
      .text { min-width: 36px; max-width: 60%; text-align: right; overflow-wrap: anywhere; }
      .text:has(+ .level) { flex: none; max-width: max(36px, 100% - 156px); }
      .level { flex: 0 9 88px; min-width: 40px; height: 8px; overflow: hidden; border-radius: 4px; }
      .level { background: var(--line); }
      .row:has(.link) .level { flex: 0 0 56px; }
      .level span { display: block; height: 100%; transition: width 200ms; }
      .outlined { height: 26px; margin: 2px 0; padding: 0 10px; font-size: 12px; }
      .breakdown { margin: 2px 0 8px; }
      .label:has(.link) { flex-basis: auto; }
      .link { min-height: 24px; color: var(--data); }
      .charted { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 2px; margin-right: -8px; }
      @media (pointer: coarse) { :is(details, .row:has(.link)) + .chart-this { height: 44px; } }
      @media (pointer: coarse) { summary.row, .link { min-height: 44px; } }
    `,
  ];

  @property({ attribute: false }) sections: Section[] = [];

  private link(words: string, subject: string): TemplateResult {
    const select = (): unknown => this.world.attempt((player) => player.select(subject));
    return html`<button class="link" @click=${select}>${words}</button>`;
  }

  private order([words, command]: [string, string], about: string): TemplateResult {
    return html`<button class="outlined" aria-label="${words}: ${about}"
      @click=${() => this.world.attempt((player) => player.send(command))}>${words}</button>`;
  }

  private row({
    label,
    icon,
    text,
    level,
    link,
    colour,
    button,
    breakdown: part,
  }: Row): TemplateResult {
    const cells = html`
      ${icon ? sprite(this.world, icon) : colour && swatch(colour)}
      <span class="label">${link && !part ? this.link(label, link) : label}</span>
      <span class="text number ${part ? "value" : ""}">${text}</span>
      ${
        level === undefined
          ? nothing
          : html`<span class="level"><span .style=${`width:${100 * level}%;background:${colour ?? "var(--data)"}`}></span></span>`
      }`;
    const order = button && this.order(button, label);
    if (!part) return html`<div class="row">${cells}${order}</div>`;
    // A button cannot sit inside a summary, so a row that opens keeps its buttons within.
    return html`<details>
      <summary class="row bare">${cells}</summary>
      <div class="breakdown">
        ${partsOf(part).map(breakdown)}${sum(label, part.value, part.text)}
        ${link ? this.link("Show on the map", link) : nothing}${order}
      </div>
    </details>`;
  }

  private charted(row: Row): TemplateResult {
    if (!row.formula) return this.row(row);
    return html`<div class="charted">${this.row(row)}${chartThis(row.label, row.formula)}</div>`;
  }

  protected override render(): TemplateResult[] {
    return this.sections.map(
      ({ heading, rows }) => html`<div>
        ${heading ? html`<h3>${heading}</h3>` : nothing}
        ${rows.length > 0 ? rows.map((row) => this.charted(row)) : html`<p class="note">Nothing.</p>`}
      </div>`,
    );
  }
}
