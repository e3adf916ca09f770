import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property, query } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Offer, Player, Said, Tidings } from "../../wasm/world/types";
import { formStyles } from "../panels/form";
import { Panel } from "../panels/panel";
import { base } from "../style/base";
import { prose, proseStyles } from "./prose";

/** The conversation, the proposal that awaits an answer, and the line to type in. */
@customElement("hexfolk-god-talk")
export class Talk extends Panel {
  static override styles = [
    base,
    formStyles,
    proseStyles,
    css`
      .log { position: relative; max-height: max(150px, 100cqh - 468px); overflow: hidden auto; }
      .log { grid-auto-rows: max-content; }
      /* The warnings and the questions make way for a proposal. */
      .log:has(.offer) { max-height: max(150px, 100cqh - 324px); }
      .user { justify-self: end; max-width: 85%; padding: 5px 10px; border-radius: 12px 12px 4px; }
      .user, .offer { background: var(--inset); }
      .log { gap: 10px; }
      .simulation, .model { padding-left: 10px; border-left: 2px solid #e69f00; }
      .model { border-color: var(--data); }
      .model > .prose, .simulation > .prose > :first-child { font: 15px / 1.35 var(--serif); }
      .turn > .link, .turn > .note { margin-top: 4px; }
      summary { font-weight: 400; }
      .offer { padding: 10px 12px; border-radius: 12px; }
      .offer .prose { font: 600 15px / 1.3 var(--serif); }
      tbody tr { border-top: 1px solid var(--line); }
      table { width: 100%; border-collapse: collapse; font-size: 12px; }
      th { font-weight: 400; text-align: left; }
      thead th { color: var(--muted); }
      td, thead th + th { padding: 2px 0 2px 8px; text-align: right; white-space: nowrap; }
      td.changed { color: light-dark(#1d6670, var(--data)); font-weight: 600; }
      progress { width: 100%; }
      .spread > .solid { flex: 1; }
      form { display: flex; gap: 4px; }
      form button { padding: 0 10px; }
      .questions { display: flex; flex-wrap: wrap; gap: 4px; }
      .questions button { min-height: 26px; padding: 0 9px; border: 1px solid var(--line); }
      .questions button { border-radius: 13px; font-size: 12px; }
      @container (width < 720px) { .log, .log:has(.offer) { max-height: none; } }
    `,
  ];

  @property({ attribute: false }) view!: Tidings;
  @query(".log") private log!: HTMLElement;
  private shown = "";

  private act(action: (player: Player) => void): () => void {
    return () => this.world.attempt(action);
  }

  private send(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const text = String(new FormData(form).get("words"));
    const commands = (event.submitter as HTMLButtonElement | null)?.value === "command";
    this.world.attempt((player) => (commands ? player.godCommand(text) : player.godAsk(text)));
    form.reset();
  }

  private turn({ voice, spans, facts, doubt, undoable }: Said): TemplateResult {
    return html`<div class="turn ${voice} ${voice === "failure" ? "refusal" : ""}">
      ${prose(this.world, spans)}
      ${doubt ? html`<p class="note refusal">${doubt}</p>` : nothing}
      ${
        voice === "model"
          ? html`<details class="note"><summary>The model’s words. See its facts</summary>
            ${prose(this.world, facts)}</details>`
          : nothing
      }
      ${undoable ? html`<button class="link" @click=${this.act((it) => it.undo())}>Undo the miracle</button>` : nothing}
    </div>`;
  }

  private offer({ says, verdict, span, effects, progress, ready, stale }: Offer): TemplateResult {
    const table = html`<table class="number">
      <thead><tr><th>In ${span}</th><th>Without</th><th>With</th></tr></thead>
      <tbody>${effects.map(
        (row) =>
          html`<tr><th scope="row">${row.label}</th><td>${row.without}</td><td class=${row.with === row.without ? "" : "changed"}>${row.with}</td></tr>`,
      )}</tbody></table>`;
    return html`<div class="offer stack" role="group" aria-label="Proposal">
      ${prose(this.world, says)}
      ${verdict ? html`<p class="note">${verdict}</p>` : nothing}
      ${effects.length ? table : html`<progress aria-label="Forecast" .value=${progress}></progress>`}
      ${
        stale
          ? html`<p class="note">The world has moved since this forecast.
            <button class="link" @click=${this.act((it) => it.godRenew())}>Forecast again</button></p>`
          : nothing
      }
      <div class="spread">
        <button class="solid" ?disabled=${!ready} @click=${this.act((it) => it.godDecide(true))}>Accept</button>
        <button class="outlined" @click=${this.act((it) => it.godDecide(false))}>Decline</button>
      </div>
    </div>`;
  }

  protected override render(): TemplateResult {
    const { talk, arriving, busy, offer, questions, model } = this.view;
    const empty = !talk.length && !busy && !offer;
    return html`
      <div class="log stack" role="log" aria-label="Conversation" tabindex="0" aria-busy=${!!busy} ?hidden=${empty}>
        ${repeat(
          talk,
          ({ id }) => id,
          (said) => this.turn(said),
        )}
        ${arriving.length ? html`<div class="model">${prose(this.world, arriving)}</div>` : nothing}
        ${
          busy
            ? html`<p class="note spread">${busy}
              <button class="link" @click=${this.act((it) => it.godStop())}>Stop</button></p>`
            : nothing
        }
        ${offer ? this.offer(offer) : nothing}
      </div>
      <div class="questions" ?hidden=${!!offer}>
        ${questions.map((text) => html`<button @click=${this.act((it) => it.godAsk(text))}>${text}</button>`)}
      </div>
      <form @submit=${this.send}>
        <input class="field" name="words" aria-label="Words for the God" autocomplete="off" required
          placeholder=${model === undefined ? "A name, or “help them”" : "In your own words"}>
        <button class="solid">Ask</button>
        <button class="outlined" value="command">Command</button>
      </form>`;
  }

  /** Follows the conversation as it grows, and shows a long answer from its first line. */
  protected override updated(): void {
    const { talk, arriving, busy, offer } = this.view;
    const shown = JSON.stringify([talk.at(-1)?.id, arriving, busy, offer?.effects]);
    if (shown === this.shown) return;
    this.shown = shown;
    const last = this.log.lastElementChild as HTMLElement | null;
    this.log.scrollTop = last?.offsetTop ?? 0;
    if (last && this.log.scrollHeight <= this.log.clientHeight)
      last.scrollIntoView({ block: "nearest" });
  }
}
