import { css, html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import type { Buildable } from "../../wasm/world/types";
import { base } from "../style/base";
import { choiceStyles, holds, takeUp, toolChoice } from "./choices";
import { Panel } from "./panel";
import { sprite } from "./sprite";
import { swatch } from "./swatch";

/** Orders for a town's Builders: a building, a demolition, or other ground. */
@customElement("hexfolk-build")
export class Build extends Panel {
  static override styles = [
    base,
    choiceStyles,
    css`
      .choices { grid-template-columns: repeat(auto-fill, minmax(84px, 1fr)); }
      .cost { display: flex; align-items: center; gap: 3px; color: var(--muted); font-size: 11px; }
      .cost { font-weight: 400; }
      .choices.ground button { flex-direction: row; align-items: center; padding: 8px; }
    `,
  ];

  /** The tool is in hand as the drawer shows, though this may be rendered a frame later. */
  override connectedCallback(): void {
    super.connectedCallback();
    const [first] = this.world.summary.village?.buildable ?? [];
    if (first && !this.hasUpdated) this.world.player.setTool({ build: first.kind });
  }

  private building({ kind, label, icon, cost }: Buildable): TemplateResult {
    const amounts = cost.map(
      (item) => html`${sprite(this.world, item.icon, 13)}${item.amount}
        <span class="unseen">${item.plural}</span>`,
    );
    const words = html`${label} <span class="cost">${amounts}</span>`;
    return toolChoice(this.world, { build: kind }, icon, words);
  }

  protected override render(): TemplateResult {
    const { world } = this;
    const [terrain] = world.player.legends().hexes;
    return html`
      <div class="choices">
        ${world.summary.village?.buildable.map((kind) => this.building(kind))}
        ${toolChoice(world, "demolish", "icon-hammer", "Demolish")}
      </div>
      <h3>Change the ground to</h3>
      <div class="choices ground">
        ${terrain?.labels.map(
          (label, index) => html`<button aria-pressed=${holds(world, { terraform: label })}
            @click=${takeUp(world, { terraform: label })}>
            ${swatch(terrain.colours[index])}${label}</button>`,
        )}
      </div>
      <p class="note">Tap the map to give the order. The Builders carry it out as time passes.</p>`;
  }
}
