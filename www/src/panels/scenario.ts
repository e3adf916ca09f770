import { css, html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import type { BuiltIn } from "../../wasm/world/types";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { Panel } from "./panel";

/** Chooses among the built-in scenarios. */
@customElement("hexfolk-scenario")
export class ScenarioPicker extends Panel {
  static override styles = [
    base,
    css`
      :host { min-width: 0; }
      label { position: relative; display: flex; align-items: center; padding-left: 12px; }
      label { border-radius: 10px; background: var(--inset); }
      span { color: var(--muted); }
      select {
        min-width: 0;
        max-width: 200px;
        height: 32px;
        padding: 0 32px 0 6px;
        border: 0;
        border-radius: 10px;
        background: var(--inset);
        font-weight: 600;
        text-overflow: ellipsis;
        field-sizing: content;
        appearance: none;
        cursor: pointer;
      }
      svg { position: absolute; right: 8px; pointer-events: none; }
      @container (width < 1100px) {
        label { padding-left: 6px; }
        span { display: none; }
      }
      @container (width < 720px) { select { height: 36px; } }
    `,
  ];

  private offers: BuiltIn[] | undefined;

  private choose({ target }: Event): void {
    const opening = { scenario: (target as HTMLSelectElement).value, play: true };
    const { seed } = this.world.controls;
    this.world.open(async () => ({ opening: { ...opening, seed } }));
  }

  protected override render(): TemplateResult {
    this.offers ??= this.world.player.scenarios();
    const { title, builtIn } = this.world.controls;
    return html`<label><span>Scenario</span>
      <select aria-label="Scenario" @change=${this.choose}>
        ${builtIn ? nothing : html`<option selected disabled>${title}</option>`}
        ${this.offers.map(
          (offer) => html`<option value=${offer.name} title=${offer.description}
            .selected=${offer.name === builtIn}>${offer.title}</option>`,
        )}
      </select>${icon("down")}</label>`;
  }
}
