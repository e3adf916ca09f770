import { css, html, type TemplateResult } from "lit";
import { customElement, property, query } from "lit/decorators.js";
import type { World } from "../element/world";
import { Paced } from "./paced";

/** One of the map's own sprites, drawn by the player. */
@customElement("hexfolk-sprite")
export class Sprite extends Paced {
  static override styles = css`
    :host { display: inline-flex; flex: none; }
    canvas { width: 100%; }
  `;

  @property() name = "";
  @property({ type: Number }) size = 18;
  /** Draws the selection instead. Any text that changes when its picture does. */
  @property() portrait: string | undefined;
  /** Whose portrait it is, if not the selection's. */
  @property({ attribute: false }) subject: string | undefined;
  @query("canvas") private canvas!: HTMLCanvasElement;

  protected override render(): TemplateResult {
    return html`<canvas aria-hidden="true"></canvas>`;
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

/** It takes its room at once, since it may be drawn a frame later. */
export function sprite(world: World, name: string, size = 18): TemplateResult {
  return html`<hexfolk-sprite .world=${world} .name=${name} .size=${size}
    .style=${`width:${size}px;height:${size}px`}></hexfolk-sprite>`;
}
