import { css, html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import type { Tool } from "../../wasm/world/types";
import { base } from "../style/base";
import { Panel } from "./panel";
import { sprite } from "./sprite";

/** Chooses what a tap on the map puts there. */
@customElement("hexfolk-place")
export class Place extends Panel {
  static override styles = [
    base,
    css`
      :host { display: grid; gap: 12px; }
      .choices { display: grid; grid-template-columns: repeat(auto-fit, minmax(60px, 1fr)); gap: 6px; }
      button { flex-direction: column; justify-content: start; gap: 4px; padding: 8px 2px; }
      button { border-radius: 12px; background: var(--inset); font-size: 12px; line-height: 1.2; }
      button[aria-pressed="true"] {
        background: var(--accent-wash);
        box-shadow: inset 0 0 0 1.5px var(--accent);
        color: var(--accent);
        font-weight: 600;
      }
    `,
  ];

  protected override firstUpdated(): void {
    const [first] = this.world.summary.village?.placeable ?? [];
    this.world.player.setTool(first ? { node: first.kind } : "person");
  }

  private choice(tool: Tool, label: string, picture: string): TemplateResult {
    const held = JSON.stringify(tool) === JSON.stringify(this.world.controls.tool);
    return html`<button aria-pressed=${held} @click=${() => this.world.player.setTool(tool)}>
      ${sprite(this.world, picture, 36)}${label}</button>`;
  }

  protected override render(): TemplateResult {
    return html`
      <div class="choices">
        ${this.world.summary.village?.placeable.map((node) =>
          this.choice({ node: node.kind }, node.label, node.icon),
        )}
        ${this.choice("person", "Person", "person-walk-1")}
      </div>
      <p class="note">Tap a hex to put it there. By keyboard, move the map and press Enter.</p>`;
  }
}
