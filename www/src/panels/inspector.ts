import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { Aside, Card, Why } from "../../wasm/world/types";
import { base, pressed } from "../style/base";
import { icon } from "../style/icons";
import "./body";
import { Sheet, sheetStyles } from "./sheet";
import "./sections";
import "./sprite";
import { tabList, tabStyles } from "./tabs";
import "./tree";
import { visitButton } from "./visit";
import "./why";

const WHY = "Why";

/** The selection: who or what it is, one sentence, and its tabs. */
@customElement("hexfolk-inspector")
export class Inspector extends Sheet {
  static override styles = [
    base,
    sheetStyles,
    tabStyles,
    css`
      section.stack { gap: 12px; }
      .head { display: flex; align-items: center; gap: 2px; }
      .who { flex: 1; min-width: 0; margin-left: 8px; }
      .who p { color: var(--muted); font-size: 12px; }
      hexfolk-sprite { width: 48px; height: 48px; overflow: hidden; border-radius: 50%; background: #d5e6a8; }
      .follow { background: var(--inset); }
      .follow[aria-pressed="true"] { ${pressed} }
      .close { margin-right: -8px; color: var(--muted); }
      .sentence { min-height: 2.8em; }
      :host([figure]) :is(.grip, .close, .follow) { display: none; }
      @container (width >= 720px) and (height >= 600px) {
        :host(:not([figure])) section { padding-top: 0; scroll-padding-top: 64px; }
        :host(:not([figure])) .head { position: sticky; top: 0; z-index: 2; background: var(--panel); }
        :host(:not([figure])) .head { margin: 0 -20px -4px; padding: 4px 20px; }
      }
      :host([figure]) section { padding: 4px 16px 12px; }
    `,
  ];

  /** In a figure: whom it shows, if not the selection, and the only tabs to show, if any are named. */
  @property({ attribute: false }) subject: string | undefined;
  @property({ attribute: false }) only: string[] = [];
  @state() private tab = WHY;
  private aside: Aside | undefined;

  protected override close(): void {
    this.world.focusMap();
    this.world.player.select();
  }

  private head(card: Card | undefined): TemplateResult {
    const { player, controls } = this.world;
    return html`<div class="head">
      ${
        card &&
        html`<hexfolk-sprite .world=${this.world} size="48" .subject=${this.subject} .style=${card.colour ? `background:${card.colour}` : ""}
          portrait=${JSON.stringify([card.sprite, card.looks])}></hexfolk-sprite>`
      }
      <div class="who">
        <h2 class="name">${card?.title ?? "Not here"}</h2>
        <p>${card?.subtitle ?? `There is no ${this.subject ?? controls.selected} at this moment.`}</p>
      </div>
      <button class="square follow" aria-label="Follow" title="Follow (F)" ?hidden=${!card}
        aria-pressed=${controls.following} @click=${() => player.follow(!controls.following)}>
        ${icon("follow", 18)}</button>
      <button class="square close" aria-label="Deselect" @click=${this.close}>
        ${icon("close")}</button>
    </div>`;
  }

  private body(card: Card, why: Why | undefined): TemplateResult {
    const { world } = this;
    const decides = why !== undefined || (this.aside?.working ?? world.controls.explaining);
    const all = [...(decides ? [WHY] : []), ...card.tabs.map(({ name }) => name)];
    const named = all.filter((name) => this.only.includes(name.toLowerCase()));
    const names = named.length > 0 ? named : all;
    const current = names.includes(this.tab) ? this.tab : names[0];
    if (!this.subject) world.onScreen.tab = current;
    const { sections = [], tree, anatomy } = card.tabs.find(({ name }) => name === current) ?? {};
    const details = tree
      ? html`<hexfolk-tree .world=${world} .generations=${sections}></hexfolk-tree>`
      : html`${anatomy && html`<hexfolk-body .world=${world} .anatomy=${anatomy}></hexfolk-body>`}
        <hexfolk-sections .world=${world} .sections=${sections}></hexfolk-sections>`;
    const content =
      decides && current === WHY
        ? html`<hexfolk-why .world=${world} .why=${why}></hexfolk-why>`
        : details;
    const choose = (name: string): void => {
      this.tab = name;
    };
    return html`
      <p class="sentence">${why?.sentence ?? card.sentence}</p>
      ${this.only.length === 0 && !this.subject ? visitButton(world) : nothing}
      ${
        named.length === 0 && this.only.some((name) => name !== "why")
          ? html`<p class="refusal">show: there is no “${this.only.join("”, “")}” here.
              It takes map, panels, charts or a tab: ${all.join(", ")}.</p>`
          : nothing
      }
      ${tabList(names, current, choose, keyed(`${card.subject} ${current}`, content))}`;
  }

  /** The last reason stays while the next is replayed, so that the words do not blink. */
  private why(): Why | undefined {
    if (!this.subject) return this.world.player.why();
    const { why, working } = this.world.player.aside(this.subject);
    if (working && !this.world.controls.seek)
      requestAnimationFrame(() => this.isConnected && this.requestUpdate());
    this.aside = { why: working ? this.aside?.why : why, working };
    return this.aside.why;
  }

  protected override render(): TemplateResult {
    const { player } = this.world;
    const card = player.card(this.subject);
    return html`
      ${this.grip()}
      <section class="stack" aria-label=${this.subject ? `Beside: ${card?.title}` : "Inspector"} tabindex=${this.hasAttribute("figure") ? 0 : nothing}
        @keydown=${({ key }: KeyboardEvent) => key === "Escape" && this.close()}>
        ${this.head(card)}
        ${card ? this.body(card, this.why()) : nothing}
      </section>`;
  }
}
