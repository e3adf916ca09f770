import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { Tally } from "../../wasm/world/types";
import { addressOf, site } from "../element/addresses";
import type { Moment } from "../share/share";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { logo } from "../style/logo";
import { whole } from "./numbers";
import { Panel } from "./panel";
import "./scenario";
import "./seed";
import { sprite } from "./sprite";

const FEW_STORES = 6;

const twoRows = css`display: grid; grid: auto auto / auto-flow; gap: 0 10px; font-size: 12px;`;

/** On a phone, the seed, the stores, the slotted rail and stepping fold into a menu. */
@customElement("hexfolk-top-bar")
export class TopBar extends Panel {
  static override styles = [
    base,
    css`
      :host {
        display: flex;
        align-items: center;
        gap: 8px;
        padding: 0 16px;
        background: var(--panel);
        box-shadow: 0 1px 4px #1d3b3820;
      }
      .brand { display: flex; align-items: center; gap: 7px; margin-right: 12px; }
      .brand { font-size: 21px; white-space: nowrap; }
      .more { display: contents; }
      .stores { display: flex; gap: 20px; margin: 0 12px 0 auto; overflow: hidden; }
      .stores li { display: flex; align-items: center; gap: 5px; white-space: nowrap; }
      .stores span { color: var(--muted); }
      .menu, .steps { display: none; }
      .gallery { display: flex; align-items: center; justify-content: center; margin-left: -8px; }
      .gallery { border-radius: 10px; color: inherit; font-weight: 600; text-decoration: none; }
      @container (width >= 720px) { .gallery span { position: absolute; clip-path: inset(50%); } }
      ::slotted(*) { position: absolute; top: 64px; left: 16px; }

      /* Names give way before amounts do, but are still read out. */
      @container (720px <= width < 1720px) {
        .stores:has(li:nth-child(7)) { gap: 12px; }
        .stores:has(li:nth-child(7)) span { position: absolute; clip-path: inset(50%); }
      }
      @container (720px <= width < 1520px) {
        .stores:has(li:nth-child(6)) { gap: 12px; }
        .stores:has(li:nth-child(6)) span { position: absolute; clip-path: inset(50%); }
      }
      @container (720px <= width < 1360px) {
        .stores:has(li:nth-child(4)) { gap: 12px; }
        .stores:has(li:nth-child(4)) span { position: absolute; clip-path: inset(50%); }
      }
      @container (width >= 720px) { .stores { flex: none; } }
      @container (720px <= width < 1280px) { .stores:has(li:nth-child(7)) { ${twoRows} } }
      @container (720px <= width < 1100px) {
        .stores, .stores:has(li:nth-child(4)) { ${twoRows} }
        .stores hexfolk-sprite ~ span { position: absolute; clip-path: inset(50%); }
      }
      @container (720px <= width < 1000px) { .brand span { display: none; } }
      @container (720px <= width < 900px) { .brand, .stores { margin-right: 0; } .share span { display: none; } }
      @container (width < 720px) {
        :host { gap: 0; padding: 0 4px 0 12px; }
        .brand { margin-right: auto; padding-right: 8px; }
        .menu { display: inline-flex; }
        .more { display: none; }
        /* A tap anywhere below the bar is then a tap on this button. */
        .menu[aria-expanded="true"]::before { content: ""; position: fixed; inset: 48px 0 0; background: #0a121c50; }
        .steps { display: flex; }
        .steps button { flex: 1; }
        .menu[aria-expanded="true"] + .more {
          position: absolute;
          inset: 56px 12px auto;
          z-index: 1;
          display: grid;
          max-height: calc(100cqh - 68px);
          overflow: auto;
          gap: 12px;
          padding: 12px;
          border-radius: 16px;
          background: var(--panel);
          box-shadow: var(--shadow);
          animation: appear 180ms;
        }
        .stores { flex-wrap: wrap; gap: 8px 20px; margin: 0 8px; }
        ::slotted(*) { position: static; }
        a.gallery { justify-content: start; gap: 8px; width: auto; margin: -8px 8px; }
        .share { width: 44px; height: 44px; padding: 0; background: none; color: inherit; }
        .share span { display: none; }
        .menu { order: 1; width: 44px; height: 44px; }
      }
    `,
  ];

  @state() private menu = false;
  @state() private sharing: Moment | undefined;
  /** The stores that have been shown, in which run. */
  private stocked = { run: 0, names: new Set<string>() };

  /** Of a long list, the staple and what has been in store. What runs out stays, so nothing shifts. */
  private stores(): Tally[] {
    const all = this.world.summary.village?.stores ?? [];
    const run = this.world.runs;
    if (this.stocked.run !== run) this.stocked = { run, names: new Set() };
    const { names } = this.stocked;
    for (const { name, amount } of all) if (amount >= 1) names.add(name);
    return all.filter(
      ({ name }, index) => all.length <= FEW_STORES || index === 0 || names.has(name),
    );
  }

  protected override render(): TemplateResult {
    const { world } = this;
    const globe = world.summary.world;
    const total = (count: number, what: string): TemplateResult =>
      html`<li><b class="number">${whole(count)}</b> <span>${what}</span></li>`;
    return html`
      <div class="brand name">${logo}<span>Hexfolk</span></div>
      <hexfolk-scenario .world=${world}></hexfolk-scenario>
      <button class="menu square" aria-label="Menu" aria-expanded=${this.menu}
        @click=${() => this.showMenu(!this.menu)}>${icon("menu")}</button>
      <div class="more">
        <hexfolk-seed .world=${world}></hexfolk-seed>
        <a class="gallery square" ?hidden=${!site()} href=${addressOf("gallery.html")} target="_blank"
          title="Gallery of scenarios">${icon("gallery", 18)}<span>Gallery of scenarios</span></a>
        <ul class="stores" aria-label="Totals">
          ${this.stores().map(
            (store) => html`<li title=${store.plural}>${sprite(world, store.icon, 20)}
              <b class="number">${whole(Math.floor(store.amount))}</b> <span>${store.plural}</span></li>`,
          )}
          ${globe && [total(globe.identities, globe.identities === 1 ? "people" : "peoples"), total(globe.settled, globe.settled === 1 ? "hex settled" : "hexes settled")]}
        </ul>
        <slot @click=${() => this.showMenu(false)}></slot>
        <div class="steps spread">
          <button class="outlined" @click=${() => world.player.stepBy(-1)}>${icon("back", 16)}Step back</button>
          <button class="outlined" @click=${() => world.player.stepBy(1)}>Step forward${icon("forward", 16)}</button>
        </div>
      </div>
      <button class="share solid" aria-label="Share" @click=${() => this.showShare(true)}>
        ${icon("share", 18)}<span>Share</span>
      </button>
      ${
        this.sharing
          ? html`<hexfolk-share .world=${world} .moment=${this.sharing} @close=${() => this.showShare(false)}></hexfolk-share>`
          : nothing
      }`;
  }

  private showMenu(shown: boolean): void {
    this.menu = shown;
  }

  private showShare(shown: boolean): void {
    this.world.attempt(async (player) => {
      if (shown) player.cancelSeek();
      this.sharing = shown ? await (await import("../share/share")).capture(this.world) : undefined;
    });
  }
}
