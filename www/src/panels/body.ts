import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { Anatomy, Organ, Vessel } from "../../wasm/world/types";
import { base } from "../style/base";
import { chartThis, chartThisStyles } from "./chart-this";
import { Paced } from "./paced";
import { sprite } from "./sprite";

/** Outlines, 48 units square. */
const SHAPES = {
  Stomach: "M15 2h8q0 9 7 7 15-2 15 15T24 43q-9 0-12-5-3 1-3 8H2q0-17 11-16 10 0 7-9-5-7-5-19z",
  Blood: "M24 2q16 19 16 28a16 16 0 0 1-32 0q0-9 16-28z",
  Fat: "M24 2q9 0 11 9 11 2 10 13 4 22-21 22T3 24q-1-11 10-13 2-9 11-9z",
};

const TREATMENTS = ["Injure", "Heal", "Remove"];

/** A smaller flow than this would be shown as 0.00. */
const TRICKLE = 0.005;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** Where a body's nutrient is and where it is going: stomach to blood, and on to fat and organs. */
@customElement("hexfolk-body")
export class Body extends Paced {
  static override styles = [
    base,
    chartThisStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); margin-bottom: 12px; }
      .state { padding: 8px 12px; border-radius: 12px; background: var(--inset); }
      .state h3 { display: flex; align-items: center; gap: 6px; font-size: 15px; }
      .state h3, .vessel .note { text-transform: capitalize; }
      .state p { min-height: 2.8em; }
      .vessels { display: grid; grid-template-columns: 1fr 46px 1fr 46px 1fr; margin-top: 12px; }
      .vessel, .flow { display: grid; place-items: center; align-content: start; text-align: center; }
      .vessel { min-width: 0; justify-content: center; font-size: 12px; white-space: nowrap; }
      .vessel { position: relative; }
      .vessel .chart-this { position: absolute; top: -6px; left: calc(50% + 20px); }
      .vessel > svg path { fill: var(--inset); }
      .vessel > svg .level { fill: var(--content); transition: clip-path 200ms; }
      .vessel > svg .rim { fill: none; stroke: var(--muted); stroke-width: 1.5; stroke-linejoin: round; }
      .Stomach { --content: #7dbb52; }
      .Blood { --content: #dc5a50; }
      .Fat { --content: #eebb45; }
      .flow { justify-content: center; white-space: nowrap; padding-top: 12px; color: var(--data); font-size: 11px; line-height: 1.25; }
      .flow > svg path { fill: none; stroke: currentColor; stroke-width: 2.5; stroke-linecap: round; }
      .flow.idle { color: var(--muted); }
      .flow.idle > svg path { stroke-width: 1.5; stroke-dasharray: 0 4; }
      .back > svg { rotate: 180deg; }
      .flow.down { display: flex; gap: 4px; justify-content: start; padding: 8px 0 8px calc(50% - 15px); }
      .down > svg { rotate: 90deg; }
      ul { border: 1.5px solid var(--line); border-radius: 12px; }
      li { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 0 6px; padding: 6px 10px; }
      li + li { border-top: 1px solid var(--line); }
      li > b { align-self: center; }
      li .ailing { grid-column: 1 / 3; color: var(--accent); font-size: 12px; font-weight: 600; }
      .ailing, .needs { display: flex; align-items: center; gap: 4px; }
      li .chart-this { margin: -1px 0; }
      .ailing { flex-wrap: wrap; }
      li .needs { grid-column: 1 / 3; }
      .treat { grid-area: 1 / 2; display: flex; align-items: center; gap: 3px; }
      .outlined { height: 26px; padding: 0 6px; font-size: 11px; }
      [aria-disabled="true"] { color: var(--losing); font-weight: 400; cursor: default; }
      li .note { font-size: 11px; }
      .units { margin-top: 4px; }
    `,
  ];

  @property({ attribute: false }) anatomy!: Anatomy;

  private vessel(
    name: keyof typeof SHAPES,
    { text, level, state, formula }: Vessel,
  ): TemplateResult {
    const shape = SHAPES[name];
    // An empty stomach is no cause for alarm, whatever the rules call it.
    const word = level === 0 && name !== "Blood" ? "empty" : state;
    return html`<div class="vessel ${name}" role="group" aria-label=${name}>
      <svg width="52" height="52" viewBox="0 0 48 48" aria-hidden="true"><path d=${shape} />
        <path class="level" d=${shape} .style=${`clip-path:inset(${percent(1 - level)} 0 0)`} />
        <path class="rim" d=${shape} /></svg>
      <b>${name}</b><span class="number">${text}</span><span class="note">${word}</span>${chartThis(name, formula)}
    </div>`;
  }

  private flow(verb: string, rate: number, formula: string, way = ""): TemplateResult {
    const idle = Math.abs(rate) < TRICKLE;
    return html`<p class="flow number ${way} ${idle ? "idle" : ""}">
      <svg width="30" height="16" aria-hidden="true">
        <path d=${idle ? "M3 8h25" : "M3 8h24M21 2l6 6-6 6"} /></svg>
      ${idle ? "no flow" : html`<span>${verb}</span> <b>${Math.abs(rate).toFixed(2)}</b>`}
      ${chartThis(way === "back" ? "stores" : verb, formula)}</p>`;
  }

  private ailment({
    label,
    damage,
    efficiency,
    starving,
    formulas,
  }: Organ): TemplateResult | typeof nothing {
    const ills = [damage > 0 && `${percent(damage)} damaged`, starving && "Starving"].filter(
      Boolean,
    );
    if (ills.length === 0) return nothing;
    return html`<p class="ailing number">${sprite(this.world, damage > 0 ? "alert-injured" : "alert-starving", 13)}
      ${ills.join(" · ")}${damage > 0 ? chartThis(`${label}, mean damage`, formulas[1]) : " ·"}
      works at ${percent(efficiency)}${chartThis(`${label}, mean efficiency`, formulas[2])}</p>`;
  }

  /** Commands name a kind of part, so those of one kind share their buttons. */
  private kind(label: string): TemplateResult {
    const organs = this.anatomy.organs.filter((organ) => organ.label === label);
    const commands = new Map(organs.flatMap(({ buttons }) => buttons));
    // A button with nothing to do stays, so that neither the focus nor its neighbours move.
    const treat = (words: string): TemplateResult => {
      const command = commands.get(words);
      return html`<button class="outlined" aria-label="${words}: ${label}" aria-disabled=${!command}
        @click=${() => command && this.world.attempt((player) => player.send(command))}>${words}</button>`;
    };
    const needs = [...new Set(organs.map(({ text }) => text))].join("; ");
    return html`<li>
      <b>${label}${organs.length > 1 ? ` × ${organs.length}` : ""}</b>
      <span class="note number needs">${needs}${chartThis(`${label}, mean need`, (organs[0] as Organ).formulas[0])}</span>
      ${organs.map((organ) => this.ailment(organ))}
      <span class="treat">${TREATMENTS.map(treat)}</span>
    </li>`;
  }

  protected override render(): TemplateResult {
    const { state, sentence, stomach, blood, fat, digesting, storing, burning, organs } =
      this.anatomy;
    const [digested, stored, burnt] = this.anatomy.formulas;
    const alert = state === "normal" ? "icon-heart" : `alert-${state === "full" ? "fat" : state}`;
    return html`
      <div class="state"><h3>${sprite(this.world, alert)}${state}</h3><p>${sentence}</p></div>
      <div class="vessels">
        ${this.vessel("Stomach", stomach)}${this.flow("digests", digesting, digested)}
        ${this.vessel("Blood", blood)}
        ${storing < 0 ? this.flow("releases", storing, stored, "back") : this.flow("stores", storing, stored)}
        ${this.vessel("Fat", fat)}
      </div>
      ${this.flow("organs burn", burning, burnt, "down")}
      <ul aria-label="Organs">${[...new Set(organs.map(({ label }) => label))].map((label) => this.kind(label))}</ul>
      <p class="note units">Flows are in units of nutrient a minute.</p>`;
  }
}
