import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Item, Sentence } from "../../wasm/world/types";
import { base } from "../style/base";
import { axisOf } from "./axis";
import { offerStory } from "./file";
import { Form, formStyles } from "./form";
import "./notes";
import { sprite } from "./sprite";
import { tabList, tabStyles } from "./tabs";

const TABS = ["Entries", "Story", "Notes"];

/** Entries that are listed at first, and added by each press of Earlier. */
const PAGE = 40;

/** What is listed, by the least importance, from 1. */
const LEVELS = ["Everything", "Notable", "Turning points"];

/** How far ahead a run can be sent, in the timeline's own stretches. */
const LEAPS: Record<string, [string, number][]> = {
  village: [
    ["a day", 1],
    ["a week", 7],
    ["4 weeks", 28],
  ],
  world: [
    ["100 turns", 1],
    ["500", 5],
    ["2,000", 20],
  ],
};

/** New entries come in at the top, and must not make all the others be laid out again. */
function keyOf({ step, text }: Item): string {
  return `${step} ${text}`;
}

/** What has happened, as a list and as a story, and the visitor's own notes. */
@customElement("hexfolk-chronicle")
export class Chronicle extends Form {
  static override styles = [
    base,
    formStyles,
    tabStyles,
    css`
      [role="tabpanel"] { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; }
      .leaps { gap: 6px; }
      .leaps > .outlined { padding: 0 6px; white-space: nowrap; }
      .sieve input { flex: 1; min-width: 0; }
      .sieve select.field { flex: none; width: auto; }
      .changes { overflow-wrap: anywhere; }
      .whose button { min-width: 0; }
      .whose span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      .entry { align-items: start; justify-content: start; width: calc(100% + 16px); margin: 0 -8px; padding: 6px 8px; }
      .entry { text-align: left; overflow-wrap: anywhere; content-visibility: auto; contain-intrinsic-size: auto 48px; }
      .entry .note { display: block; font-size: 11px; }
      .entry.ahead hexfolk-sprite { opacity: 0.4; }
      .entry.ahead { color: var(--muted); }
      .entry.chief .words { font-weight: 600; }
      hexfolk-sprite { margin-top: 2px; }
      .sentence { font-size: 15px; line-height: 1.5; overflow-wrap: anywhere; }
      h3.name { font-size: 18px; }
      h4 { margin: 4px 0 2px; color: var(--accent); font-size: 11px; letter-spacing: 0.4px; text-transform: uppercase; }
      a { color: inherit; text-decoration: none; border-radius: 3px; }
      a.pinned { display: block; margin: 6px 0; padding-left: 10px; border-left: 3px solid var(--accent); font-style: italic; }
      @media (hover: hover) { .entry:hover, a:hover { background: var(--inset); } }
    `,
  ];

  @state() private tab = "Entries";
  /** Whose entries and story are shown. With none, they are everyone's. */
  @state() private about: { subject: string; name: string } | undefined;
  @state() private listed = PAGE;
  @state() private importance = 1;
  @state() private search = "";

  private runAhead(stretches: number): void {
    this.apply("ahead", async () => {
      this.world.player.runAhead(stretches * axisOf(this.world.summary).stretch);
      await this.world.arrived();
      this.tab = "Story";
    });
  }

  private whose(): TemplateResult | typeof nothing {
    const card = this.world.player.card();
    const selected =
      card && card.subject !== this.about?.subject
        ? [{ subject: card.subject, name: card.title }]
        : [];
    const choices = [undefined, ...(this.about ? [this.about] : []), ...selected];
    if (choices.length === 1)
      return html`<p class="note">Select someone to follow that story alone.</p>`;
    const choose = (about: typeof this.about): void => {
      this.about = about;
    };
    return html`<div class="segments whose" role="group" aria-label="Whose">
      ${choices.map(
        (about) => html`<button aria-pressed=${about === this.about} @click=${() => choose(about)}>
          <span>${about?.name ?? "Everyone"}</span></button>`,
      )}
    </div>`;
  }

  private entry({ step, date, icon, importance, subject, text }: Item): TemplateResult {
    const { world } = this;
    return html`<li><button @click=${() => world.goTo(step, subject)}
      class="entry ${step > world.controls.step ? "ahead" : ""} ${importance > 2 ? "chief" : ""}">
      ${sprite(world, icon, 20)}<span><span class="words">${text}</span><span class="note">${date}</span></span>
    </button></li>`;
  }

  private entries(): TemplateResult {
    const { about, importance, search, listed } = this;
    const items = this.world.player.chronicle(about?.subject, importance, search, listed);
    const seek = ({ target }: Event): void => {
      this.search = (target as HTMLInputElement).value;
    };
    const sift = ({ target }: Event): void => {
      this.importance = (target as HTMLSelectElement).selectedIndex + 1;
    };
    const none =
      search || importance > 1 ? "Nothing of that kind yet." : "Nothing has happened yet.";
    const more = (): void => {
      this.listed += PAGE;
    };
    return html`${this.whose()}
      <div class="spread sieve">
        <input class="field" type="search" aria-label="Find an entry" placeholder="Find an entry"
          autocapitalize="off" spellcheck="false" .value=${search} @input=${seek}>
        <select class="field" aria-label="Entries to list" @change=${sift}>
          ${LEVELS.map((level, index) => html`<option .selected=${index + 1 === importance}>${level}</option>`)}
        </select>
      </div>
      ${items.length === 0 ? html`<p class="note">${none}</p>` : nothing}
      <ol aria-label="Entries">${repeat(items, keyOf, (item) => this.entry(item))}</ol>
      ${items.length === this.listed ? html`<button class="outlined" @click=${more}>Earlier</button>` : nothing}`;
  }

  private sentence({ step, subject, text, pinned }: Sentence): TemplateResult {
    const go = (event: Event): void => {
      event.preventDefault();
      this.world.goTo(step, subject);
    };
    return html`<a href="#" class=${pinned ? "pinned" : ""} title=${this.world.player.date(step)} @click=${go}>${text}</a> `;
  }

  private story(): TemplateResult {
    const { world } = this;
    const { title, opening, chapters, changes } = world.player.story(this.about?.subject);
    const save = (): void => offerStory(world, this.about?.subject);
    return html`${this.whose()}
      <article class="stack"><h3 class="name">${title}</h3><p class="sentence">${opening}</p>
        ${chapters.map(
          ({ heading, sentences }) => html`<div><h4>${heading}</h4>
            <p class="sentence">${sentences.map((sentence) => this.sentence(sentence))}</p></div>`,
        )}
        ${
          changes.length > 0
            ? html`<div><h4>What was changed</h4>
              <ul class="changes">${changes.map((change) => html`<li>${change}</li>`)}</ul></div>`
            : nothing
        }
      </article>
      <button class="outlined" @click=${save}>Save as Markdown</button>`;
  }

  protected override render(): TemplateResult {
    const { world, tab } = this;
    const choose = (name: string): void => {
      this.tab = name;
    };
    const notes = html`<hexfolk-notes .world=${world}></hexfolk-notes>`;
    return html`
      <div class="spread leaps" role="group" aria-label="Run ahead without drawing, then tell the story">
        <span class="note">Run ahead</span>
        ${LEAPS[world.controls.scale]?.map(
          ([words, stretches]) => html`<button class="outlined" aria-label="Run ahead ${words}"
            @click=${() => this.runAhead(stretches)}>${words}</button>`,
        )}
      </div>
      ${this.refusalIn("ahead")}
      ${tabList(TABS, tab, choose, tab === "Notes" ? notes : tab === "Story" ? this.story() : this.entries())}`;
  }
}
