import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property, query } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { linkTo, site } from "../element/addresses";
import { base } from "../style/base";
import { icon } from "../style/icons";
import "./caption";
import { CREDIT, SOURCES, showsEarth } from "./credit";
import "./day-slider";
import "./dials";
import { showing } from "./exhibits";
import "./inscription";
import "./key";
import { Panel } from "./panel";
import { playButton } from "./play";
import "./progress";
import "./toast";
import "./visit";

/** The controls of an embed in an article. They are dark in either theme, to sit on any hour's map. */
@customElement("hexfolk-figure")
export class Figure extends Panel {
  static override styles = [
    base,
    css`
      :host, .layout { position: absolute; inset: 0; pointer-events: none; }
      .layout { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); }
      .beside { grid-template-columns: minmax(min(40%, 100% - 561px), 1fr) minmax(0, calc(var(--exhibits) * 310px)); }
      /* Panels that have no room side by side go one above another. */
      @container (620px <= width < 800px) {
        .beside { grid-template-columns: minmax(0, 1fr) 310px; }
        .beside hexfolk-exhibits { flex-direction: column; overflow: hidden auto; }
      }
      @container (width < 620px) { .beside { grid-template: minmax(0, 4fr) minmax(0, 5fr) / minmax(0, 1fr); } }
      @container (width < 620px) { .beside hexfolk-caption { display: none; } }
      .mapless { grid-template-rows: minmax(0, 1fr) auto; background: var(--panel); }
      .mapless .stage { order: 1; flex-flow: row-reverse wrap; gap: 4px 0; padding: 4px 12px; }
      .mapless .spread { margin: 0 0 4px; }
      .mapless .spread:not(.dials) { flex: 1 0 260px; }
      .mapless .dials { order: 1; margin-right: 8px; }
      :is(.beside, .mapless)::after { content: ""; position: absolute; inset: 0; }
      :is(.beside, .mapless)::after { border: 1px solid var(--line); border-radius: 16px; }
      .stage { position: relative; display: flex; flex-direction: column; align-items: center; gap: 8px; padding: 12px; }
      .stage > :not(.spread), .spread > *, hexfolk-exhibits { pointer-events: auto; }
      hexfolk-key { position: absolute; top: 12px; left: 12px; }
      hexfolk-progress { margin-bottom: auto; }
      .spread { align-self: stretch; color-scheme: dark; color: var(--text); }
      .dials { margin-bottom: -2px; }
      .layout:not(.mapless) .dials { container-type: inline-size; }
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
      .beside a span { display: none; }
      @container (height < 420px) { hexfolk-visit ~ hexfolk-caption:not(.asked) { display: none; } }
      @container (width < 480px) { a span { display: none; } }
    `,
  ];

  /** With no controls, only what must be said: progress, warnings and errors. */
  @property({ attribute: false }) bare = false;
  @property({ attribute: false }) show: string | null = null;
  @query(".stage") private stage!: HTMLElement;

  /** Fits the map to the room that the panels leave it. */
  private readonly sizes = new ResizeObserver(() => {
    const { offsetWidth: width, offsetHeight: height, parentElement: layout } = this.stage;
    const pane = layout?.matches(".mapless")
      ? { width: 1, height: this.offsetHeight }
      : { width, height };
    this.world.confine(
      layout?.matches(".mapless, .beside") ? { left: 0, top: 0, ...pane } : undefined,
    );
    // Above the panels the map is so low that the controls reach its middle. Making way for all
    // of them would leave no room for a name tag.
    const dials = this.stage.querySelector<HTMLElement>(".dials");
    const low = layout?.matches(".beside") && height < this.offsetHeight;
    const covered = low && dials ? (height - dials.offsetTop) / 2 : 0;
    // It refreshes the panels, which must not be resized from within this callback.
    requestAnimationFrame(() => this.isConnected && this.world.cover(0, 0, covered));
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.updateComplete.then(
      () => this.stage && this.isConnected && this.sizes.observe(this.stage),
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.sizes.disconnect();
    this.world.confine(undefined);
    this.world.cover(0, 0, 0);
  }

  /** A link costs a hash of the world, so it is made only when it is about to be used. */
  private aim({ currentTarget }: Event): void {
    const { world } = this;
    const point = (): void => {
      const fragment = world.player.quickFragment(world.controls.playing);
      (currentTarget as HTMLAnchorElement).href = linkTo(fragment);
    };
    world.attempt(async (player) => {
      point();
      // A large world's hash takes a few frames, and is of use only while it stands still.
      if (!world.controls.playing) await world.work(player.hash()).then(point);
    });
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
          ${keyed(world.controls.visit, html`<hexfolk-day-slider .world=${world}></hexfolk-day-slider>`)}
        </div>
        <a class="pill" ?hidden=${!site()} href=${linkTo("")} target="_blank" rel="noopener" aria-label="Open in Hexfolk"
          @pointerdown=${this.aim} @focus=${this.aim} @click=${this.aim}>
          <span>Open in Hexfolk</span>${icon("expand", 17)}</a>
      </div>`;
  }

  protected override render(): TemplateResult {
    const { world, bare } = this;
    const shown = showing(this.show, world.company.length > 0);
    const { map, tabs, charts } = shown;
    const exhibits = (tabs.length > 0 ? 1 + world.company.length : 0) + Math.min(charts.length, 1);
    const layout = exhibits === 0 ? "" : map ? "beside" : "mapless";
    return html`<div class="layout ${layout}" .style=${`--exhibits:${exhibits}`}>
      <div class="stage">
        ${map && world.controls.overlay ? html`<hexfolk-key figure .world=${world}></hexfolk-key>` : nothing}
        ${bare || !map || world.controls.visit === undefined ? nothing : html`<hexfolk-visit .world=${world}></hexfolk-visit>`}
        <hexfolk-inscription .world=${world}></hexfolk-inscription>
        ${bare || !map || tabs.length > 0 || world.controls.overlay ? nothing : html`<hexfolk-caption class=${world.controls.selected ? "asked" : ""} .world=${world}></hexfolk-caption>`}
        <hexfolk-progress .world=${world}></hexfolk-progress>
        <hexfolk-toast .world=${world}></hexfolk-toast>
        ${map && showsEarth(world) ? html`<p class="credit" title=${CREDIT}>${SOURCES}</p>` : nothing}
        ${bare ? nothing : html`<div class="spread dials"><hexfolk-dials .world=${world}></hexfolk-dials></div>`}
        ${bare ? nothing : this.bar()}
      </div>
      ${layout ? html`<hexfolk-exhibits .world=${world} .showing=${shown}></hexfolk-exhibits>` : nothing}
    </div>`;
  }
}
