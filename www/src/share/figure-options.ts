import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, query } from "lit/decorators.js";
import { axisOf } from "../panels/axis";
import { choiceField, formStyles } from "../panels/form";
import { Panel } from "../panels/panel";
import { base } from "../style/base";
import type { Attributes } from "./snippets";

/** What an embed is to show and play. It starts as what is on screen, and tells its `choice`. */
@customElement("hexfolk-figure-options")
export class FigureOptions extends Panel {
  static override styles = [
    base,
    formStyles,
    css`
      .choices { display: flex; flex-wrap: wrap; align-items: center; gap: 0 16px; }
      .choices > .note { width: 44px; }
      .choices label { display: flex; align-items: center; gap: 6px; }
      .choices label.spread { flex: 1 0 260px; }
      .choices label.spread > .field { flex: 1; width: 140px; }
    `,
  ];

  @query("form") private form!: HTMLFormElement;

  private choose(): void {
    const { controls, onScreen } = this.world;
    const fields = new FormData(this.form);
    const beside = fields.getAll("beside");
    const panels = onScreen.tab?.toLowerCase() ?? "panels";
    const show = fields.getAll("show").map((part) => (part === "panels" ? panels : part));
    const until = String(fields.get("until") ?? "");
    const choice: Attributes = {
      show: show.join() === "map" && beside.length === 0 ? undefined : show.join(", "),
      select: controls.selected && [controls.selected, ...beside].join(" "),
      overlay: controls.overlay?.name,
      speed:
        controls.speed !== 1 && (Number.isFinite(controls.speed) ? `${controls.speed}` : "max"),
      until,
      loop: until !== "" && fields.has("loop"),
    };
    this.tell("choice", choice);
  }

  protected override firstUpdated(): void {
    this.choose();
  }

  private box(name: string, value: string, label: string, on: boolean): TemplateResult {
    return html`<label><input type="checkbox" name=${name} value=${value} ?checked=${on}>${label}</label>`;
  }

  /** Those who were selected a moment ago can stand beside the selection. */
  private company(): TemplateResult | typeof nothing {
    const { player, controls, company, recent } = this.world;
    const others = [...new Set([...company, ...recent])].filter((it) => it !== controls.selected);
    const cards = others.slice(0, 5).flatMap((subject) => player.card(subject) ?? []);
    if (!controls.selected || cards.length === 0) return nothing;
    return html`<div class="choices" role="group" aria-label="Beside the selection"><span class="note">Beside</span>
      ${cards.map(({ subject, title }) => this.box("beside", subject, title, company.includes(subject)))}</div>`;
  }

  protected override render(): TemplateResult {
    const { player, controls, summary, onScreen } = this.world;
    const { step, horizon, selected } = controls;
    const { stretch } = axisOf(summary);
    const ends = [stretch / 4, stretch, 4 * stretch].map((steps) => step + Math.ceil(steps));
    const choices = [...new Set([horizon, ...ends])]
      .filter((end) => end > step)
      .map((end): [string, string] => [String(end), player.date(end)]);
    return html`<form @change=${this.choose}>
      <div class="choices" role="group" aria-label="Show"><span class="note">Show</span>
        ${this.box("show", "map", "Map", true)}
        ${selected ? this.box("show", "panels", `${onScreen.tab ?? "The"} panel`, true) : nothing}
        ${this.box("show", "charts", "Charts", onScreen.drawer === "charts")}
      </div>
      ${this.company()}
      <div class="choices">
        ${choiceField("Play until", "until", [["", "The reader pauses"], ...choices])}
        ${this.box("loop", "on", "Then loop", false)}
      </div>
    </form>`;
  }
}
