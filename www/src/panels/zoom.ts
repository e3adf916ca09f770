import { css, html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { ZOOM } from "../map/keys";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { Panel } from "./panel";

@customElement("hexfolk-zoom")
export class Zoom extends Panel {
  static override styles = [
    base,
    css`
      .card { display: grid; padding: 2px; border-radius: 12px; }
    `,
  ];

  protected override render(): TemplateResult {
    const { player } = this.world;
    return html`<div class="card">
      <button class="square" aria-label="Zoom in" @click=${() => player.zoom(ZOOM)}>
        ${icon("plus")}</button>
      <button class="square" aria-label="Zoom out" @click=${() => player.zoom(1 / ZOOM)}>
        ${icon("minus")}</button>
    </div>`;
  }
}
