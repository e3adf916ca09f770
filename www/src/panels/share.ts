import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { linkTo, snippetFor } from "../element/addresses";
import { messageOf } from "../element/instance";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { offerFile, offerSave } from "./file";
import { whole } from "./numbers";
import { Panel } from "./panel";

/** The moment at which Share was pressed, as a link and as an embed. */
@customElement("hexfolk-share")
export class Share extends Panel {
  static override styles = [
    base,
    css`
      :host { display: contents; }
      dialog { width: 520px; max-width: calc(100vw - 24px); padding: 20px; border: 0; color: inherit; }
      dialog { animation: appear 180ms; }
      dialog::backdrop { background: #1d3b3866; }
      dialog > .stack { gap: 16px; }
      .square { align-self: start; margin: -4px -8px 0 0; color: var(--muted); }
      textarea { resize: none; word-break: break-all; }
      label { display: flex; align-items: center; gap: 8px; min-height: 24px; }
      [type="checkbox"] { width: 18px; height: 18px; margin: 0; }
    `,
  ];

  @state() private playing = false;
  @state() private outcome = "";
  @query("dialog") private dialog!: HTMLDialogElement;
  private moment = { clock: "", paused: "", playing: "" };

  override connectedCallback(): void {
    super.connectedCallback();
    const { player } = this.world;
    player.cancelSeek();
    this.moment = {
      clock: this.world.clock,
      paused: linkTo(player.fragment(false)),
      playing: linkTo(player.fragment(true)),
    };
  }

  protected override firstUpdated(): void {
    this.dialog.showModal();
  }

  private async copy(name: string, text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.outcome = `${name} copied.`;
    } catch (error) {
      this.outcome = `Could not copy (${messageOf(error)}). Select the text and copy it yourself.`;
    }
  }

  private togglePlaying(): void {
    this.playing = !this.playing;
    this.outcome = "";
  }

  private offer(name: string, hint: string, text: string, rows: number): TemplateResult {
    return html`<div class="stack">
      <div class="spread">
        <div><h3>${name}</h3><p class="note">${hint}</p></div>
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

  protected override render(): TemplateResult {
    const link = this.playing ? this.moment.playing : this.moment.paused;
    const snippet = snippetFor(this.moment.paused, this.playing);
    return html`<dialog class="card" aria-labelledby="name" @close=${() => this.tell("close")}>
      <div class="stack">
        <div class="spread">
          <div><h2 id="name" class="name">Share this moment</h2>
            <p class="note">${this.moment.clock}, with your changes, view and selection</p></div>
          <button class="square" aria-label="Close" @click=${() => this.dialog.close()}>
            ${icon("close")}</button>
        </div>
        ${
          this.world.controls.firstStep > 0
            ? html`<div class="spread"><p class="note">This run came from another version's save, so a link
                will not replay it exactly. A save will.</p>
              <button class="solid" @click=${() => offerSave(this.world)}>Save</button></div>`
            : nothing
        }
        ${
          link.length > this.world.player.longestLink()
            ? this.offerFile(link)
            : this.offer("Link", "Opens the same world in any browser.", link, 3)
        }
        ${this.offer("Embed", "Two lines to paste into any page.", snippet, 6)}
        <div class="spread">
          <label><input type="checkbox" @change=${this.togglePlaying}> Start playing</label>
          <p class="note" role="status">${this.outcome}</p>
        </div>
      </div>
    </dialog>`;
  }
}
