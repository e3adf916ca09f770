import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { base } from "../style/base";
import { choiceStyles, toolChoice } from "./choices";
import { Panel } from "./panel";

/** Chooses what a tap on a village's map puts there. */
@customElement("hexfolk-place")
export class Place extends Panel {
  static override styles = [base, choiceStyles];

  /** The tool is in hand as the drawer shows, though this may be rendered a frame later. */
  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) return;
    const [first] = this.world.summary.village?.placeable ?? [];
    this.world.player.setTool(first ? { node: first.kind } : "person");
  }

  protected override render(): TemplateResult {
    const { world } = this;
    return html`
      <div class="choices">
        ${world.summary.village?.placeable.map(({ kind, icon, label }) =>
          toolChoice(world, { node: kind }, icon, label),
        )}
        ${toolChoice(world, "person", "person-walk-1", "Person")}
      </div>
      <p class="note">Tap a hex to put it there. By keyboard, move the map and press Enter.</p>`;
  }
}
