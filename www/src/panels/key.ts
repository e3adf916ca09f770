import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { Legend, WorldSummary } from "../../wasm/world/types";
import { base } from "../style/base";
import { CREDIT, SOURCES, showsEarth } from "./credit";
import { compact, fine } from "./numbers";
import { Panel } from "./panel";
import { swatch } from "./swatch";

/** What the map's colours mean: the overlay's legend, and a globe's largest peoples. */
@customElement("hexfolk-key")
export class Key extends Panel {
  static override styles = [
    base,
    css`
      :host(:not([figure])) { display: contents; }
      .card { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
      .card { width: 184px; max-height: 50cqh; padding: 10px 14px; overflow: hidden auto; }
      h3 { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      summary { padding: 2px 0; font-weight: 600; }
      li button { width: 100%; height: 24px; border-radius: 6px; }
      li .who { flex: 1; overflow: hidden; text-align: left; text-overflow: ellipsis; }
      li .number { color: var(--muted); }
      .link { min-height: 24px; color: var(--data); font-size: 12px; }
      :host([figure]) details { display: none; }
      .ramp { height: 10px; margin: 6px 0 2px; border-radius: 3px; }
      .kinds { display: flex; flex-wrap: wrap; font-size: 11px; }
      .kinds li { display: flex; min-width: 50%; padding-right: 4px; align-items: center; gap: 4px; }
      .credit { padding-top: 4px; border-top: 1px solid var(--line); color: var(--muted); }
      .credit, .credit summary { font-size: 10.5px; font-weight: 400; }
      @container (width < 720px) {
        .card { gap: 2px; padding: 6px 12px; }
        .credit { padding: 0; border: 0; }
        .credit summary { font-size: 9.5px; white-space: nowrap; }
      }
    `,
  ];

  /** Whether it has made way for a drawer. */
  @property({ type: Boolean }) folded = false;

  /** On a phone the list would cover half of the globe. */
  private readonly roomy = matchMedia("(min-width: 720px) and (min-height: 560px)").matches;

  private legend({ label, unit, range, colours, labels }: Legend): TemplateResult {
    const scale =
      labels.length > 0
        ? html`<ul class="kinds">${labels.map((kind, i) => html`<li>${swatch(colours[i])}${kind}</li>`)}</ul>`
        : html`<div class="ramp" .style=${`background:linear-gradient(90deg,${colours.join()})`}></div>
          <p class="spread note number"><span>${fine(range[0])}</span> <span>${fine(range[1])} ${unit}</span></p>`;
    return html`<div role="group" aria-label="Legend"><h3 title=${label}>${label}</h3>${scale}</div>`;
  }

  private peoples({ powers }: WorldSummary): TemplateResult {
    const { player } = this.world;
    return html`<details ?open=${this.roomy && !this.folded}>
      <summary>Peoples</summary>
      <ul aria-label="Peoples">
        ${powers.map(
          ({
            subject,
            name,
            colour,
            size,
          }) => html`<li><button @click=${() => player.select(subject)}>
            ${swatch(colour)}<span class="who">${name}</span> <span class="number">${compact(size)}</span>
          </button></li>`,
        )}
      </ul>
      <button class="link" @click=${() => player.reshuffle()}>Reshuffle colours</button>
    </details>`;
  }

  protected override render(): TemplateResult | typeof nothing {
    const { controls, summary } = this.world;
    if (!controls.overlay && !summary.world) return nothing;
    return html`<div class="card">
      ${controls.overlay ? this.legend(controls.overlay) : nothing}
      ${summary.world ? this.peoples(summary.world) : nothing}
      ${
        showsEarth(this.world)
          ? html`<details class="credit"><summary class="bare">${SOURCES}</summary>${CREDIT}</details>`
          : nothing
      }
    </div>`;
  }
}
