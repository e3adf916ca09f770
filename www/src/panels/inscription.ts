import { css, html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { base } from "../style/base";
import { Panel } from "./panel";

/** The author's own words over the map: the run's title, and any note pinned to this moment. */
@customElement("hexfolk-inscription")
export class Inscription extends Panel {
  static override styles = [
    base,
    css`
      :host { display: contents; }
      .card { max-width: min(100%, 560px); padding: 10px 18px; overflow-wrap: anywhere; }
      .card { border-left: 4px solid var(--accent); animation: appear 180ms; }
      .name { font-size: 18px; }
      .sentence { font-style: italic; }
      @container (width < 720px) { .name { font-size: 15px; } .sentence { font-size: 14px; } }
    `,
  ];

  protected override render(): TemplateResult | typeof nothing {
    const [title, note] = this.world.player.inscription();
    if (!title && !note) return nothing;
    return html`<div class="card" role="note">
      ${title ? html`<p class="name">${title}</p>` : nothing}
      ${note ? html`<p class="sentence">${note}</p>` : nothing}
    </div>`;
  }
}
