import { css, html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { Panel } from "./panel";
import { visitButton } from "./visit";

/** One sentence: on the selection where there is no inspector, or else on someone on screen. */
@customElement("hexfolk-caption")
export class Caption extends Panel {
  static override styles = [
    base,
    css`
      :host { max-width: min(100%, 680px); }
      .card { display: flex; align-items: center; gap: 12px; padding: 8px 16px; }
      .card { animation: appear 180ms; }
      .square { margin: -8px -12px -8px -8px; color: var(--muted); }
      .link { flex: none; min-height: 24px; }
      @container (width < 720px) { .sentence { font-size: 14px; } }
      @container (width < 420px) {
        .card:not(:has(.square)) { display: block; padding: 4px 12px; }
        .sentence { display: inline; font-size: 13px; }
      }
    `,
  ];

  protected override render(): TemplateResult | typeof nothing {
    const { player, controls } = this.world;
    const card = player.card();
    const words = player.caption() ?? (card && `${card.title}. ${card.sentence}`);
    if (!words) return nothing;
    return html`<div class="card">
      <p class="sentence">${words}</p>
      ${visitButton(this.world)}
      ${
        controls.selected
          ? html`<button class="square" aria-label="Deselect" @click=${() => player.select()}>
            ${icon("close", 16)}</button>`
          : html`<button class="link" @click=${this.askWhy}>Look closer</button>`
      }
    </div>`;
  }

  private askWhy(): void {
    const { player } = this.world;
    const why = player.why();
    if (!why) return;
    this.world.focusMap();
    player.select(why.subject);
    player.follow(true);
  }
}
