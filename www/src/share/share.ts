import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { cache } from "lit/directives/cache.js";
import { linkTo } from "../element/addresses";
import { messageOf } from "../element/message";
import type { World } from "../element/world";
import { fileName, offerFile, offerSave } from "../panels/file";
import { whole } from "../panels/numbers";
import { Panel } from "../panels/panel";
import { tabList, tabStyles } from "../panels/tabs";
import { base } from "../style/base";
import { icon } from "../style/icons";
import "./exports";
import "./figure-options";
import { picture } from "./picture";
import { type Attributes, elementSnippet, iframeSnippet, markdownSnippet, STILL } from "./snippets";

const TOO_LARGE = "This run has grown too large for a link or an embed. A save holds all of it.";

const TABS = ["Publish", "Export"];

/** Its fragments are empty if the run has outgrown a link. */
export type Moment = Record<"clock" | "paused" | "playing" | "alt" | "still", string>;

export async function capture(world: World): Promise<Moment> {
  const { clock } = world;
  const [alt, still] = [`${world.player.stakes().title}, ${clock}`, `${fileName(world)}.png`];
  const fragment = (play: boolean): Promise<string> => world.fragment(play).catch(() => "");
  const [paused, playing] = await Promise.all([fragment(false), fragment(true)]);
  return { clock, paused, playing, alt, still };
}

/** The moment at which Share was pressed: as a link, as embeds and as files. */
@customElement("hexfolk-share")
export class Share extends Panel {
  static override styles = [
    base,
    tabStyles,
    css`
      :host { display: contents; }
      dialog { width: 560px; margin-top: min(64px, 4vh); max-height: calc(100dvh - 2 * min(64px, 4vh)); }
      dialog > .stack, [role="tabpanel"] > .stack, details > .stack { gap: 14px; }
      .square { align-self: start; margin: -4px -8px 0 0; color: var(--muted); }
      /* With a border for padding, no line is cut through. */
      textarea.field { padding: 0 4px; border: 6px solid var(--inset); resize: none; word-break: break-all; }
      label { display: flex; align-items: center; gap: 6px; min-height: 24px; }
      [type="checkbox"] { margin: 0; }
      summary { padding: 3px 0; font-weight: 600; }
      details > .stack { margin-top: 10px; }
      .told { color: var(--data); font-weight: 600; }
    `,
  ];

  @property({ attribute: false }) moment!: Moment;
  @state() private tab = "Publish";
  @state() private playing = false;
  @state() private poster = false;
  @state() private figure: Attributes = {};
  /** What came of the last button, and the name of the offer that it is beside. */
  @state() private outcome: [name: string, words: string] | undefined;
  @query("dialog") private dialog!: HTMLDialogElement;

  protected override firstUpdated(): void {
    this.dialog.showModal();
  }

  private async copy(name: string, text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.outcome = [name, `${name} copied.`];
    } catch (error) {
      this.outcome = [
        name,
        `Could not copy (${messageOf(error)}). Select the text and copy it yourself.`,
      ];
    }
  }

  private async saveStill(): Promise<void> {
    try {
      const still = await picture(this.world, STILL.width, STILL.height, !this.poster);
      offerFile(this.moment.still, still, still.type);
      this.outcome = ["Still", `Put ${this.moment.still} beside your page.`];
    } catch (error) {
      this.outcome = ["Still", messageOf(error)];
    }
  }

  private toggle(name: "playing" | "poster", label: string): TemplateResult {
    const toggle = (): void => {
      this[name] = !this[name];
      this.outcome = undefined;
    };
    return html`<label><input type="checkbox" .checked=${this[name]} @change=${toggle}>${label}</label>`;
  }

  private hint(name: string, usual: string): TemplateResult {
    const told = this.outcome?.[0] === name ? this.outcome[1] : undefined;
    return html`<p class="note ${told ? "told" : ""}" aria-live="polite">${told ?? usual}</p>`;
  }

  private offer(name: string, hint: string, text: string, rows: number): TemplateResult {
    return html`<div class="stack">
      <div class="spread">
        <div><h3>${name}</h3>${this.hint(name, hint)}</div>
        <button class="solid" aria-label="Copy ${name}" @click=${() => this.copy(name, text)}>Copy</button>
      </div>
      <textarea class="field code" aria-label=${name} rows=${rows} readonly .value=${text}
        @focus=${({ target }: Event) => (target as HTMLTextAreaElement).select()}></textarea>
    </div>`;
  }

  private offerFile(link: string): TemplateResult {
    return html`<div class="spread">
      <div><h3>Link file</h3><p class="note">At ${whole(link.length)} characters, this link would be
        cut short on its way. Send it as a file, which opens with the folder button.</p></div>
      <button class="solid" @click=${() => offerFile("hexfolk.link", `${link}\n`, "text/plain")}>Save file</button>
    </div>`;
  }

  private saveInstead(why: string): TemplateResult {
    return html`<div class="spread"><p class="note">${why}</p>
      <button class="solid" @click=${() => offerSave(this.world)}>Save</button></div>`;
  }

  private publish(): TemplateResult {
    if (!this.moment.paused) return this.saveInstead(TOO_LARGE);
    const { world, playing } = this;
    const { paused, alt, still } = this.moment;
    const fragment = playing ? this.moment.playing : paused;
    const link = linkTo(fragment);
    const attributes = { ...this.figure, autoplay: playing, poster: this.poster && still, alt };
    const choose = ({ detail }: CustomEvent<Attributes>): void => {
      this.figure = detail;
    };
    return html`<div class="stack">
      ${
        world.controls.firstStep > 0
          ? this.saveInstead(
              "This run came from another version's save, so a link will not replay it exactly. A save will.",
            )
          : nothing
      }
      ${
        link.length > world.player.longestLink()
          ? this.offerFile(link)
          : this.offer("Link", "Opens the same world in any browser.", link, 2)
      }
      ${this.toggle("playing", "Start playing")}
      ${this.offer("Embed", "Two lines to paste into any page.", elementSnippet(paused, attributes), 4)}
      <hexfolk-figure-options .world=${world} @choice=${choose}></hexfolk-figure-options>
      <div class="spread"><div>${this.toggle("poster", "Show a still until it loads")}${this.hint("Still", "")}</div>
        <button class="outlined" @click=${this.saveStill}>Save the still</button></div>
      <details><summary>For a host that strips scripts</summary><div class="stack">
        ${this.offer("Iframe", "The same figure, in a frame.", iframeSnippet(paused, attributes), 2)}
        ${this.offer("Markdown", "The saved still, leading to this moment.", markdownSnippet(fragment, still, alt), 2)}
      </div></details>
    </div>`;
  }

  protected override render(): TemplateResult {
    const choose = (name: string): void => {
      this.tab = name;
    };
    const exports = html`<hexfolk-exports .world=${this.world}></hexfolk-exports>`;
    return html`<dialog class="card" aria-labelledby="name" @close=${() => this.tell("close")}>
      <div class="stack">
        <div class="spread">
          <div><h2 id="name" class="name">Share this moment</h2>
            <p class="note">${this.moment.clock}, with your changes, view and selection</p></div>
          <button class="square" aria-label="Close" @click=${() => this.dialog.close()}>
            ${icon("close")}</button>
        </div>
        ${tabList(TABS, this.tab, choose, cache(this.tab === "Export" ? exports : this.publish()))}
      </div>
    </dialog>`;
  }
}
