import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import type { Reading } from "../../wasm/world/types";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { fine, notch } from "./numbers";
import { Panel } from "./panel";

/** The run's dials, and Run again. Letting go of one is a command. */
@customElement("hexfolk-dials")
export class Dials extends Panel {
  static override styles = [
    base,
    css`
      :host { display: contents; }
      .card { display: flex; flex-wrap: wrap; align-items: center; gap: 0 4px; max-width: 100%; }
      .card { padding: 2px 4px 2px 16px; border-radius: 20px; color: var(--text); pointer-events: auto; }
      label { display: flex; flex: 1; align-items: center; gap: 8px; padding-right: 10px; white-space: nowrap; }
      input { flex: 1; width: 96px; height: 32px; margin: 0; }
      b { min-width: 2.5ch; }
      button { flex: none; gap: 5px; height: 32px; padding: 0 12px 0 8px; border-radius: 16px; font-weight: 600; }
      @container (width < 340px) {
        label:only-of-type { padding-right: 0; }
        input { width: 48px; }
        button { padding: 0 8px; }
        span { position: absolute; clip-path: inset(50%); }
      }
      @media (hover: hover) { button:hover { background: var(--inset); } }
      @media (pointer: coarse) { input, button { height: 40px; } }
    `,
  ];

  /** A dial that is being dragged, and where it has got to. */
  @state() private held: { path: string; value: number } | undefined;

  private dial({ dial: { path, label = path, min, max, step }, value }: Reading): TemplateResult {
    const shown = this.held?.path === path ? this.held.value : value;
    const hold = ({ target }: Event): void => {
      this.held = { path, value: (target as HTMLInputElement).valueAsNumber };
    };
    const letGo = ({ target }: Event): void => {
      const command = { type: "set", path, value: (target as HTMLInputElement).valueAsNumber };
      this.held = undefined;
      this.world.attempt((player) => player.send(JSON.stringify(command)));
    };
    return html`<label title=${path}>${label}
      <input type="range" class="slider" aria-label=${label} min=${min} max=${max} step=${step ?? notch(max - min)}
        .value=${live(String(shown ?? min))} @input=${hold} @change=${letGo}>
      <b class="number">${shown === undefined ? "–" : fine(shown)}</b></label>`;
  }

  protected override render(): TemplateResult | typeof nothing {
    const dials = this.world.player.dials();
    if (dials.length === 0) return nothing;
    return html`<div class="card" role="group" aria-label="Dials">
      ${dials.map((reading) => this.dial(reading))}
      <button title="From the start, with the same seed and these dials"
        @click=${() => this.world.attempt((player) => player.runAgain())}>${icon("again", 16)}<span>Run again</span></button>
    </div>`;
  }
}
