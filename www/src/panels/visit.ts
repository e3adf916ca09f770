import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { World } from "../element/world";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { Panel } from "./panel";
import "./sections";
import { swatch } from "./swatch";

/** The way into the selection's village, if it has one. */
export function visitButton(world: World): TemplateResult | typeof nothing {
  const name = world.player.visitable();
  if (name === undefined) return nothing;
  const { selected } = world.controls;
  // The call is made again once the village is founded, and the selection may have moved on by then.
  const visit = (): unknown =>
    world.attempt((player) => player.controls().selected === selected && player.visit());
  return html`<button class="solid" title="Opens them as a village, while the world waits"
    @click=${visit}>${icon("visit", 18)}Visit the ${name}</button>`;
}

function change([label, ratio]: [string, number]): TemplateResult {
  const percent = Math.round(100 * (ratio - 1));
  const [sign, trend] = percent < 0 ? ["−", "down"] : percent > 0 ? ["+", "up"] : ["±", ""];
  return html`<span class="change">${label} <b class="number ${trend}">${sign}${Math.abs(percent)}%</b></span>`;
}

/** Whose village this is, what leaving would carry back, and the way back. */
@customElement("hexfolk-visit")
export class Visit extends Panel {
  static override styles = [
    base,
    css`
      :host { container: visit / inline-size; display: flex; justify-content: center; min-height: 0; }
      :host { flex: 0 1 auto; width: 100%; pointer-events: none !important; }
      section { display: flex; flex-direction: column; width: min(100%, 500px); padding: 8px 8px 2px 14px; }
      section { animation: appear 180ms; pointer-events: auto; }
      .who { flex: 1; min-width: 0; }
      h2.name { display: flex; align-items: center; gap: 6px; font-size: 16px; }
      .who p { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      .ratios { flex: none; flex-wrap: wrap; justify-content: start; gap: 0 10px; min-height: 30px; font-size: 12px; }
      .ratios[aria-expanded="true"] svg { rotate: 180deg; }
      .ratios svg { margin-left: auto; color: var(--muted); }
      .down { color: var(--accent); }
      .up { color: var(--data); }
      .whole { min-height: 0; margin: 0 0 6px -4px; padding: 4px 6px 4px 4px; overflow: auto; }
      @container visit (width < 420px) {
        .solid .to, .ratios .note { display: none; }
      }
    `,
  ];

  @state() private open = false;

  private toggle(): void {
    this.open = !this.open;
  }

  protected override render(): TemplateResult | typeof nothing {
    const { world, open } = this;
    const account = world.player.account();
    if (!account) return nothing;
    const { name, colour, place, ratios, sections } = account;
    return html`<section class="card" aria-label="Visit">
      <div class="spread">
        <div class="who"><h2 class="name">${swatch(colour)}Visiting the ${name}</h2>
          <p class="note" title=${place}>${place}</p></div>
        <button class="solid" aria-label="Back to the globe" @click=${() => world.attempt((player) => player.endVisit())}>
          ${icon("globe", 18)}<span>Back<span class="to"> to the globe</span></span></button>
      </div>
      <button class="ratios" aria-expanded=${open} @click=${this.toggle}>
        <span class="note">To carry back</span>${ratios.map(change)}${icon("down", 18)}</button>
      ${open ? html`<div class="whole"><hexfolk-sections .world=${world} .sections=${sections}></hexfolk-sections></div>` : nothing}
    </section>`;
  }
}
