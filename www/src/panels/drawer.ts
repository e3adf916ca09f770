import { css, html, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { World } from "../element/world";
import { undoByKey } from "../map/keys";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { sheet } from "../style/sheet";
import "./build";
import "./formula";
import { Panel } from "./panel";
import "./performance";
import "./place";
import "./settle";
import "./stops";
import "./paint";
import "./overlays";

const DRAWERS = {
  paint: (world: World) => html`<hexfolk-paint .world=${world}></hexfolk-paint>`,
  place: (world: World) =>
    world.summary.village
      ? html`<hexfolk-place .world=${world}></hexfolk-place>`
      : html`<hexfolk-settle .world=${world}></hexfolk-settle>`,
  build: (world: World) => html`<hexfolk-build .world=${world}></hexfolk-build>`,
  overlays: (world: World) => html`<hexfolk-overlays .world=${world}></hexfolk-overlays>`,
  stops: (world: World) => html`<hexfolk-stops .world=${world}></hexfolk-stops>`,
  god: (world: World) => html`<hexfolk-god .world=${world}></hexfolk-god>`,
  rules: (world: World) => html`<hexfolk-rules .world=${world}></hexfolk-rules>`,
  charts: (world: World) => html`<hexfolk-charts .world=${world}></hexfolk-charts>`,
  chronicle: (world: World) => html`<hexfolk-chronicle .world=${world}></hexfolk-chronicle>`,
  branches: (world: World) => html`<hexfolk-branches .world=${world}></hexfolk-branches>`,
  luck: (world: World) => html`<hexfolk-luck .world=${world}></hexfolk-luck>`,
  formula: (world: World) => html`<hexfolk-formula .world=${world}></hexfolk-formula>`,
  performance: (world: World) => html`<hexfolk-performance .world=${world}></hexfolk-performance>`,
};

export type DrawerName = keyof typeof DRAWERS;

/** The larger drawers are fetched one by one. */
const APART: Partial<Record<DrawerName, () => Promise<unknown>>> = {
  god: () => import("../god/god"),
  rules: () => import("../editor/rules"),
  charts: () => import("./charts"),
  chronicle: () => import("./chronicle"),
  branches: () => import("./branches"),
  luck: () => import("../luck/luck"),
};

export async function fetchDrawer(name: DrawerName): Promise<void> {
  await APART[name]?.();
}

/** The card that a tool on the rail opens. */
@customElement("hexfolk-drawer")
export class Drawer extends Panel {
  static override styles = [
    base,
    sheet,
    css`
      h2.name { font-size: 18px; }
      h2::first-letter { text-transform: uppercase; }
      .square { margin-right: -8px; color: var(--muted); }
    `,
  ];

  @property({ reflect: true }) name: DrawerName = "place";

  protected override render(): TemplateResult {
    const close = (): void => this.tell("choose");
    return html`<section class="stack" aria-labelledby="name"
      @keydown=${(event: KeyboardEvent) => (event.key === "Escape" ? close() : undoByKey(this.world, event))}>
      <div class="spread">
        <h2 id="name" class="name">${this.name === "luck" ? "Was it luck?" : this.name}</h2>
        <button class="square" aria-label="Close ${this.name}" @click=${close}>${icon("close")}</button>
      </div>
      ${keyed(`${this.world.runs} ${this.world.controls.visit}`, DRAWERS[this.name](this.world))}
    </section>`;
  }
}
