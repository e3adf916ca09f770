import { css, html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { World } from "../element/world";
import { undoByKey } from "../map/keys";
import { base } from "../style/base";
import { icon } from "../style/icons";
import "./build";
import "./formula";
import { Sheet, sheetStyles } from "./sheet";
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

/** Those whose work is commands, and which so have buttons to undo them. */
const EDITING: DrawerName[] = ["paint", "place", "build", "rules"];

export async function fetchDrawer(name: DrawerName): Promise<void> {
  await APART[name]?.();
}

/** The card that a tool on the rail opens. */
@customElement("hexfolk-drawer")
export class Drawer extends Sheet {
  static override styles = [
    base,
    sheetStyles,
    css`
      section.stack { padding-top: 0; scroll-padding-top: 56px; }
      section:focus-visible { outline: none; }
      .head { position: sticky; top: 0; z-index: 2; gap: 0; margin: 0 -12px -4px -4px; padding: 4px; }
      .head { background: var(--panel); }
      h2.name { flex: 1; font-size: 18px; }
      h2::first-letter { text-transform: uppercase; }
      .square { color: var(--muted); }
    `,
  ];

  @property({ reflect: true }) name: DrawerName = "place";

  protected override close(): void {
    this.tell("choose");
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (!changed.has("name")) return;
    const section = this.renderRoot.querySelector("section");
    section?.scrollTo(0, 0);
    section?.focus({ preventScroll: true });
  }

  private history(): TemplateResult {
    const { world } = this;
    const [undoable, redoable] = world.controls.undoable;
    return html`
      <button class="square" aria-label="Undo" title="Undo (Ctrl+Z)" ?disabled=${!undoable}
        @click=${() => world.attempt((player) => player.undo())}>${icon("undo", 18)}</button>
      <button class="square" aria-label="Redo" title="Redo (Ctrl+Shift+Z)" ?disabled=${!redoable}
        @click=${() => world.attempt((player) => player.redo())}>${icon("redo", 18)}</button>`;
  }

  protected override render(): TemplateResult {
    return html`${this.grip()}
      <section class="stack" aria-labelledby="name" tabindex="-1"
        @keydown=${(event: KeyboardEvent) => (event.key === "Escape" ? this.close() : undoByKey(this.world, event))}>
        <div class="spread head">
          <h2 id="name" class="name">${this.name === "luck" ? "Was it luck?" : this.name}</h2>
          ${EDITING.includes(this.name) ? this.history() : nothing}
          <button class="square" aria-label="Close ${this.name}" @click=${this.close}>${icon("close")}</button>
        </div>
        ${keyed(`${this.world.runs} ${this.world.controls.visit}`, DRAWERS[this.name](this.world))}
      </section>`;
  }
}
