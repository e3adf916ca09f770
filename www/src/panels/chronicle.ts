import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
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
      .whose button { min-width: 0; }
      .whose span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      .entry { align-items: start; justify-content: start; width: calc(100% + 16px); margin: 0 -8px; padding: 6px 8px; }
      .entry { text-align: left; overflow-wrap: anywhere; }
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
  @state() private lesser = true;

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
    const items = this.world.player.chronicle(
      this.about?.subject,
      this.lesser ? 1 : 2,
      this.listed,
    );
    const toggle = (): void => {
      this.lesser = !this.lesser;
    };
    const more = (): void => {
      this.listed += PAGE;
    };
    return html`${this.whose()}
      <label class="spread">Lesser events too<input type="checkbox" .checked=${this.lesser} @change=${toggle}></label>
      ${items.length === 0 ? html`<p class="note">Nothing has happened yet.</p>` : nothing}
      <ol aria-label="Entries">${items.map((item) => this.entry(item))}</ol>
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
    const { title, opening, chapters } = world.player.story(this.about?.subject);
    const save = (): void => offerStory(world, this.about?.subject);
    return html`${this.whose()}
      <article class="stack"><h3 class="name">${title}</h3><p class="sentence">${opening}</p>
        ${chapters.map(
          ({ heading, sentences }) => html`<div><h4>${heading}</h4>
            <p class="sentence">${sentences.map((sentence) => this.sentence(sentence))}</p></div>`,
        )}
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
