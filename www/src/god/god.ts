import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { Alarm, Petition, Player, Tidings } from "../../wasm/world/types";
import { Panel } from "../panels/panel";
import { sprite } from "../panels/sprite";
import { tabList, tabStyles } from "../panels/tabs";
import { base } from "../style/base";
import { Connection } from "./connection";
import "./powers";
import { prose, proseStyles } from "./prose";
import "./talk";

const TABS = ["Talk", "Powers", "Prayers", "Digest", "Model"];

const HELP = { power: "help", what: "", target: "", amount: undefined, formula: "" };

/** The God's drawer. */
@customElement("hexfolk-god")
export class God extends Panel {
  static override styles = [
    base,
    tabStyles,
    proseStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; }
      .alarms { padding: 8px 12px; border-radius: 12px; background: light-dark(#fdecb8, #4a4430); }
      .alarms { gap: 4px; }
      .alarms .link { flex: none; min-height: 24px; color: light-dark(#7a4a00, #ffd675); }
      .alarms .note { color: inherit; }
      .prayers .prose { flex: 1; }
    `,
  ];

  @state() private tab = "Talk";

  override connectedCallback(): void {
    super.connectedCallback();
    Connection.of(this.world);
  }

  private choose(tab: string): void {
    this.world.attempt(async () => {
      if (tab === "Model") await import("./model");
      this.tab = tab;
    });
  }

  private talk(action: (player: Player) => void): () => void {
    return () => {
      this.tab = "Talk";
      this.world.attempt(action);
    };
  }

  private alarms({ alarms, sight }: Tidings): TemplateResult {
    if (!alarms.length) return html`<p class="note">No warnings. ${sight}</p>`;
    const row = ({
      key,
      headline,
    }: Alarm): TemplateResult => html`<p class="spread"><b>${headline}</b>
      <button class="link" @click=${this.talk((it) => it.godExplain(key))}>Why?</button></p>`;
    return html`<div class="alarms stack" role="group" aria-label="Warnings">
      ${alarms.map(row)}
      <p class="spread"><span class="note">${sight}</span>
        <button class="link" @click=${this.talk((it) => it.godWish("Help them.", HELP))}>Help them</button></p>
    </div>`;
  }

  private prayers({ petitions }: Tidings): TemplateResult {
    if (!petitions.length)
      return html`<p class="note">Nobody has prayed for anything in the last two days.</p>`;
    const row = ({ wish, says }: Petition): TemplateResult => html`<li class="spread">
      ${sprite(this.world, "icon-pray", 22)}${prose(this.world, says)}
      <button class="outlined" aria-label="Answer the prayer for ${wish}"
        @click=${this.talk((it) => it.godAnswer(wish))}>Answer</button></li>`;
    return html`<ul class="stack prayers" aria-label="Petitions">${petitions.map(row)}</ul>`;
  }

  private content(view: Tidings): TemplateResult {
    const { world, tab } = this;
    if (tab === "Digest") return prose(world, view.digest);
    if (tab === "Prayers") return this.prayers(view);
    if (tab === "Model")
      return html`<hexfolk-god-model .world=${world} .view=${view} @talk=${() => this.choose("Talk")}></hexfolk-god-model>`;
    return tab === "Powers"
      ? html`<hexfolk-god-powers .world=${world} @wished=${() => this.choose("Talk")}></hexfolk-god-powers>`
      : html`<hexfolk-god-talk .world=${world} .view=${view}></hexfolk-god-talk>`;
  }

  protected override render(): TemplateResult {
    const view = this.world.player.godTidings();
    const { used, cap } = view.watching;
    const tabs = TABS.filter((tab) => tab !== "Prayers" || this.world.summary.village);
    const prayers = view.petitions.reduce((sum, { count }) => sum + count, 0);
    const label = (tab: string): string =>
      tab === "Prayers" && prayers ? `${tab} · ${prayers}` : tab;
    const choose = (chosen: string): void => this.choose(chosen.split(" ")[0] ?? "");
    return html`${view.offer && this.tab === "Talk" ? nothing : this.alarms(view)}
      ${view.faults.map((fault) => html`<p class="cause refusal">${fault}</p>`)}
      ${tabList(tabs.map(label), label(this.tab), choose, this.content(view))}
      ${cap && this.tab !== "Model" ? html`<p class="note number">Watching: ${used} of ${cap} calls used.</p>` : nothing}`;
  }
}
