import { css, html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { Form, formStyles } from "./form";

/** The run's title and the notes pinned to its moments. They travel in links. */
@customElement("hexfolk-notes")
export class Notes extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      label.stack { gap: 4px; font-weight: 600; }
      .field { font-weight: 400; }
      li > :first-child { display: block; min-width: 0; min-height: 32px; text-align: left; overflow-wrap: anywhere; }
      li .note { display: block; }
      .square { color: var(--muted); }
    `,
  ];

  private note([step, text]: [number, string]): TemplateResult {
    const { world } = this;
    const date = world.player.date(step);
    return html`<li class="spread">
      <button @click=${() => world.goTo(step)}>${text}<span class="note">${date}</span></button>
      <button class="square" aria-label="Remove the note at ${date}"
        @click=${() => world.player.pin(step, "")}>${icon("bin", 17)}</button>
    </li>`;
  }

  protected override render(): TemplateResult {
    const { player, controls, clock } = this.world;
    const { title = "", pinned } = player.notes();
    const name = this.onFields("title", (field) => player.setTitle(field("title")));
    const pin = this.onFields("note", (field, form) => {
      const { step } = player.controls();
      // A second note at the same step is added to the first.
      const earlier = pinned.find(([at]) => at === step)?.[1] ?? "";
      player.pin(step, `${earlier} ${field("note")}`);
      form.reset();
    });
    return html`
      <form @submit=${name} @change=${name}><label class="stack">Title
        <input class="field" name="title" placeholder=${controls.title} autocomplete="off" .value=${title}></label>
      </form>
      ${this.refusalIn("title")}
      <form class="stack" @submit=${pin}>
        <label class="stack">Note<textarea class="field" name="note" rows="2" required
          placeholder="Shown as a caption when the run gets here"></textarea></label>
        ${this.refusalIn("note")}
        <button class="outlined number">Pin to ${clock}</button>
      </form>
      <ul class="stack" aria-label="Pinned notes">${pinned.map((note) => this.note(note))}</ul>`;
  }
}
