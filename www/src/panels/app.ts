import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import "../god/herald";
import { base } from "../style/base";
import "./caption";
import type { ChartRequest } from "./chart-this";
import "./dials";
import "./inscription";
import type { DrawerName } from "./drawer";
import "./inspector";
import "./key";
import { Panel } from "./panel";
import "./progress";
import "./rail";
import "./toast";
import "./top-bar";
import "./transport";
import "./visit";
import "./zoom";

/** A sheet that is pulled up past this share of the height is being read, and the camera stays put. */
const MOST_COVERED = 0.53;

/** The full controls: where each panel goes, on a wide screen and on a phone. */
@customElement("hexfolk-app")
export class App extends Panel {
  static override styles = [
    base,
    css`
      :host {
        position: absolute;
        inset: 0;
        display: grid;
        grid-template:
          "bar bar bar" 48px
          "drawer open inspector" minmax(0, 1fr)
          "transport transport transport" auto / auto minmax(0, 1fr) auto;
        pointer-events: none;
      }
      :host > :not(.open, hexfolk-compare), .open :not(div) { pointer-events: auto; }
      hexfolk-top-bar { grid-area: bar; z-index: 2; }
      hexfolk-drawer { grid-area: drawer; align-self: start; margin: 16px 0 16px 100px; }
      hexfolk-drawer { width: calc(320px + var(--wide, 0px)); max-height: calc(100% - 32px); z-index: 1; }
      hexfolk-drawer:is([name="rules"], [name="charts"], [name="chronicle"], [name="god"], [name="luck"]) { --wide: 80px; }
      hexfolk-compare { grid-area: open; margin: 16px 16px 16px 100px; }
      hexfolk-drawer ~ hexfolk-compare { margin-left: 16px; }
      hexfolk-inspector { grid-area: inspector; align-self: start; margin: 16px 16px 16px 0; }
      hexfolk-inspector { width: 344px; max-height: calc(100% - 32px); }
      hexfolk-transport { grid-area: transport; margin: 0 16px 16px; }
      hexfolk-zoom { position: absolute; left: 34px; bottom: 100px; }
      .open {
        position: relative;
        grid-area: open;
        display: flex;
        flex-direction: column;
        align-items: center;
        gap: 8px;
        padding: 16px 16px 16px 100px;
      }
      hexfolk-drawer ~ .open { padding-left: 16px; }
      /* Where there is no room side by side, the key goes above the rest. */
      .foot { display: flex; flex-wrap: wrap; align-items: end; gap: 8px; width: 100%; }
      .news { display: flex; flex: 1 1 320px; flex-direction: column; align-items: end; gap: 8px; min-width: 0; }
      .row { display: flex; flex-wrap: wrap; align-items: end; justify-content: end; gap: 8px; width: 100%; }
      .row { container-type: inline-size; }
      hexfolk-caption { margin-inline: auto; }
      hexfolk-progress { margin-bottom: auto; }
      hexfolk-toast, hexfolk-herald { z-index: 1; }
      hexfolk-compare ~ .open { padding-top: 68px !important; }
      /* These are about the present branch, and so lie on its map. */
      hexfolk-compare ~ .open .foot { align-self: start; width: var(--pane, 100%); padding: 0 8px 8px; }

      @container (height < 890px) { hexfolk-zoom { inset: 64px auto auto 100px; } }
      @container (height < 890px) { hexfolk-drawer ~ hexfolk-zoom, hexfolk-compare ~ hexfolk-zoom { display: none; } }
      @container (height < 480px) { hexfolk-zoom { display: none; } .row { flex-wrap: nowrap; } }
      @container (1000px <= width < 1100px) {
        hexfolk-drawer:has(~ hexfolk-inspector):not(:has(~ hexfolk-compare)) { --wide: 0px; }
      }
      /* Together they would leave none of the map. */
      @container (width < 1000px) { hexfolk-drawer ~ hexfolk-inspector { display: none; } }
      @container (width < 1200px) { hexfolk-drawer ~ hexfolk-inspector:has(~ hexfolk-compare) { display: none; } }
      @container (width < 720px) {
        :host {
          grid-template:
            "bar" 48px "open" minmax(0, 1fr) "transport" auto "sheet" auto / minmax(0, 1fr);
        }
        hexfolk-drawer, hexfolk-inspector { grid-area: sheet; width: auto; margin: 0; }
        hexfolk-drawer, hexfolk-inspector { max-height: 50cqh; }
        hexfolk-zoom { display: none; }
        hexfolk-inspector { height: 43cqh; max-height: none; }
        hexfolk-inspector[tall] { height: 74cqh; }
        hexfolk-drawer[tall] { max-height: 74cqh; --raised-by: 16cqh; }
        hexfolk-transport { margin: 0 12px 12px; }
        hexfolk-compare, hexfolk-drawer ~ hexfolk-compare { margin: 8px 12px; }
        .row { justify-content: center; }
        .open.crowded .row { display: none; }
        .open, hexfolk-drawer ~ .open { padding: 12px 12px 8px; }
      }
    `,
  ];

  @state() private drawer: DrawerName | undefined;
  /** The top bar is half of the first rendering, so it has a turn of its own. */
  @state() private barred = false;
  @query(".open") private open!: HTMLElement;
  @query("hexfolk-drawer") private sheet!: HTMLElement | null;

  /** Tells the camera how much of the map is left between the panels. */
  private readonly cover = new ResizeObserver(() => this.measure());
  /** What the map was last measured with, besides its room. */
  private measured = "";
  private lifted = false;

  private measure(): void {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.open;
    const right = this.offsetWidth - offsetLeft - offsetWidth;
    // The top bar hides as much above as its height, which balances that much below.
    const bottom = this.offsetHeight - offsetHeight - 2 * offsetTop;
    // Two maps side by side lie clear of the panels.
    const { beside, selected } = this.world.controls;
    if (beside !== undefined) {
      this.world.cover(0, 0, 0);
      return;
    }
    // A drawer alone leaves the map where it is. A selection must stay clear of it.
    const left = selected ? offsetLeft : 0;
    // The camera keeps a selection in the open by itself.
    const covers = !selected && this.sheet?.offsetWidth === this.offsetWidth;
    const sheet = covers ? (this.sheet?.offsetHeight ?? 0) : 0;
    this.lift(Math.round(sheet / 2));
    const below = Math.min(Math.max(0, bottom - sheet), MOST_COVERED * this.offsetHeight);
    this.world.cover(left, right, below);
  }

  /** On a phone a drawer would cover the middle of the map, so the map rises with it. */
  private lift(by: number): void {
    if (by === 0 && !this.lifted) return;
    this.lifted = by > 0;
    const { offsetWidth: width, offsetHeight: height } = this;
    this.world.confine(this.lifted ? { left: 0, top: -by, width, height } : undefined);
  }

  protected override async firstUpdated(): Promise<void> {
    await this.world.lull();
    this.barred = true;
  }

  protected override updated(): void {
    const { beside, selected } = this.world.controls;
    const measured = `${beside !== undefined} ${selected !== undefined}`;
    if (measured === this.measured) return;
    this.measured = measured;
    this.measure();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.world.attempt(() => this.world.summon());
    this.updateComplete.then(() => this.open && this.cover.observe(this.open));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.cover.disconnect();
    this.lift(0);
    this.world.cover(0, 0, 0);
  }

  private chart(event: CustomEvent<ChartRequest>): void {
    event.stopPropagation();
    const { formula, label } = event.detail;
    this.world.attempt((player) => {
      player.addChart(label ? `# ${player.card()?.title}, ${label}\n${formula}` : formula);
      this.choose({ detail: "charts" });
    });
  }

  private showRule(event: Event): void {
    event.stopPropagation();
    this.choose({ detail: "rules" });
  }

  /** The focus goes back to the drawer's own tool or, where that is in a closed menu, to the map. */
  private closeDrawer(): void {
    this.world.focusMap();
    this.renderRoot.querySelector<HTMLElement>("hexfolk-rail")?.focus();
    this.choose({ detail: null });
  }

  private choose({ detail }: { detail: DrawerName | null }): void {
    this.world.attempt(async (player) => {
      // The drawers are fetched when first opened, to keep the first download small.
      if (detail) await (await import("./drawer")).fetchDrawer(detail);
      if (detail === "god") await this.world.summon();
      player.setTool("inspect");
      this.drawer = detail ?? undefined;
    });
  }

  protected override render(): TemplateResult {
    const { world } = this;
    const drawer = this.drawer === "build" && !world.builds ? undefined : this.drawer;
    const { selected, overlay, beside } = world.controls;
    world.onScreen.drawer = drawer;
    // The sheets come first, so that they are one press of Tab from the map.
    return html`
      ${
        drawer
          ? html`<hexfolk-drawer .world=${world} .name=${drawer} @choose=${this.closeDrawer} @chart=${this.chart}>
            </hexfolk-drawer>`
          : nothing
      }
      ${selected ? html`<hexfolk-inspector .world=${world} @chart=${this.chart} @rule=${this.showRule}></hexfolk-inspector>` : nothing}
      ${
        this.barred
          ? html`<hexfolk-top-bar .world=${world}>
              <hexfolk-rail .world=${world} .drawer=${drawer} @choose=${this.choose}></hexfolk-rail>
            </hexfolk-top-bar>`
          : nothing
      }
      ${beside ? html`<hexfolk-compare .world=${world}></hexfolk-compare>` : nothing}
      <hexfolk-zoom .world=${world}></hexfolk-zoom>
      <div class="open ${drawer || selected || beside ? "crowded" : ""}" .style=${world.pane ? `--pane:${world.pane.width}px` : ""}>
        ${world.controls.visit === undefined ? nothing : html`<hexfolk-visit .world=${world}></hexfolk-visit>`}
        <hexfolk-inscription .world=${world}></hexfolk-inscription>
        <hexfolk-progress .world=${world}></hexfolk-progress>
        <div class="foot">
          <hexfolk-key .world=${world} ?folded=${drawer !== undefined}></hexfolk-key>
          <div class="news">
            <hexfolk-herald .world=${world} .quiet=${drawer === "god"} @choose=${this.choose}></hexfolk-herald>
            <hexfolk-toast .world=${world}></hexfolk-toast>
            <div class="row">
              ${drawer || selected || overlay || beside ? nothing : html`<hexfolk-caption .world=${world}></hexfolk-caption>`}
              <hexfolk-dials .world=${world}></hexfolk-dials>
            </div>
          </div>
        </div>
      </div>
      <hexfolk-transport .world=${world}></hexfolk-transport>`;
  }
}
