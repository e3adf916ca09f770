import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import { linkTo } from "../element/addresses";
import { base } from "../style/base";
import { icon } from "../style/icons";
import "./caption";
import { CREDIT, SOURCES } from "./credit";
import "./day-slider";
import "./dials";
import "./inscription";
import { Panel } from "./panel";
import { playButton } from "./play";
import "./progress";
import "./toast";

/** The controls of an embed in an article. They are dark in either theme, to sit on any hour's map. */
@customElement("hexfolk-figure")
export class Figure extends Panel {
  static override styles = [
    base,
    css`
      :host {
        position: absolute;
        inset: 12px;
        display: flex;
        flex-direction: column;
        align-items: center;
        gap: 8px;
        pointer-events: none;
      }
      :host > :not(.spread), .spread > * { pointer-events: auto; }
      hexfolk-progress { margin-bottom: auto; }
      .spread { align-self: stretch; color-scheme: dark; color: var(--text); }
      .dials { margin-bottom: -2px; }
      .pill { display: flex; align-items: center; gap: 10px; border-radius: 22px; }
      .pill { background: #1a2534eb; }
      .time { flex: 0 1 290px; min-width: 0; padding: 0 20px 0 4px; }
      .credit { align-self: end; color: #eef1ee; font-size: 10px; text-shadow: 0 0 3px #0a121c; }
      .play { width: 32px; height: 32px; }
      hexfolk-day-slider { flex: 1; }
      b { white-space: nowrap; }
      a { height: 32px; padding: 0 12px; color: inherit; font-size: 12px; font-weight: 600; }
      a { text-decoration: none; white-space: nowrap; }
      @media (pointer: coarse) {
        .time { padding-left: 0; }
        .play, a { width: auto; min-width: 44px; height: 44px; }
      }
      @container (width < 480px) { a span { display: none; } }
    `,
  ];

  /** With no controls, only what must be said: progress, warnings and errors. */
  @property({ attribute: false }) bare = false;

  /** A link costs a hash of the world, so it is made only when it is about to be used. */
  private aim({ currentTarget }: Event): void {
    const { player, controls } = this.world;
    (currentTarget as HTMLAnchorElement).href = linkTo(player.fragment(controls.playing));
  }

  private bar(): TemplateResult {
    const { world } = this;
    const { clock } = world;
    const { village } = world.summary;
    return html`
      <div class="spread">
        <div class="pill time">
          ${playButton(world)}${village && icon(village.night ? "moon" : "sun", 17)}
          <b class="number" title=${clock}>${village ? clock.split(" ").at(-1) : clock}</b>
          <hexfolk-day-slider .world=${world}></hexfolk-day-slider>
        </div>
        <a class="pill" href=${linkTo("")} target="_blank" rel="noopener" aria-label="Open in Hexfolk"
          @pointerdown=${this.aim} @focus=${this.aim} @click=${this.aim}>
          <span>Open in Hexfolk</span>${icon("expand", 17)}</a>
      </div>`;
  }

  protected override render(): TemplateResult {
    return html`
      <hexfolk-inscription .world=${this.world}></hexfolk-inscription>
      ${this.bare ? nothing : html`<hexfolk-caption .world=${this.world}></hexfolk-caption>`}
      <hexfolk-progress .world=${this.world}></hexfolk-progress>
      <hexfolk-toast .world=${this.world}></hexfolk-toast>
      ${
        this.world.player.setting("world.earth") === "true"
          ? html`<p class="credit" title=${CREDIT}>${SOURCES}</p>`
          : nothing
      }
      ${this.bare ? nothing : html`<div class="spread dials"><hexfolk-dials .world=${this.world}></hexfolk-dials></div>`}
      ${this.bare ? nothing : this.bar()}`;
  }
}
