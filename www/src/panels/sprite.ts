import { css, html, LitElement, type TemplateResult } from "lit";
import { customElement, property, query } from "lit/decorators.js";
import type { World } from "../element/world";

/** One of the map's own sprites, drawn by the player. */
@customElement("hexfolk-sprite")
export class Sprite extends LitElement {
  static override styles = css`
    :host { display: inline-flex; flex: none; }
  `;

  @property({ attribute: false }) world!: World;
  @property() name = "";
  @property({ type: Number }) size = 18;
  /** Draws the selection instead. Any text that changes when its picture does. */
  @property() portrait: string | undefined;
  /** Whose portrait it is, if not the selection's. */
  @property({ attribute: false }) subject: string | undefined;
  @query("canvas") private canvas!: HTMLCanvasElement;

  protected override render(): TemplateResult {
    return html`<canvas aria-hidden="true" .style=${`width:${this.size}px`}></canvas>`;
  }

  protected override updated(): void {
    const { canvas } = this;
    // At least double, so that it stays sharp when the window moves to a denser screen.
    canvas.width = canvas.height = Math.round(this.size * Math.max(2, devicePixelRatio));
    this.world.attempt((player) =>
      this.portrait
        ? player.drawPortrait(canvas, this.subject)
        : player.drawSprite(canvas, this.name),
    );
  }
}

export function sprite(world: World, name: string, size = 18): TemplateResult {
  return html`<hexfolk-sprite .world=${world} .name=${name} .size=${size}></hexfolk-sprite>`;
}
