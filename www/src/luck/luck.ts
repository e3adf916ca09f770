import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import type { SweepPlan, SweepRow } from "../../wasm/world/types";
import { addressOf } from "../element/addresses";
import { fromSource } from "../element/request";
import type { World } from "../element/world";
import { axisOf } from "../panels/axis";
import { fileName, offerFile } from "../panels/file";
import { Form, formStyles } from "../panels/form";
import { fine, whole } from "../panels/numbers";
import { countIn } from "../panels/typed";
import { base } from "../style/base";
import { spread, spreadStyles } from "./spread";
import { Study } from "./study";

/** Milliseconds between showings of how far it has got. */
const SHOW_EVERY = 250;

/** Rows that are listed at first, and added by each press of More. */
const PAGE = 50;

const MEASURES: Record<string, string> = {
  village: "mean(people, hunger)\ncount(people)",
  world: "sum(populations, size)\ncount(identities)",
};

/** A study outlasts its drawer, and the opening of any other run. `of` says what it swept. */
const studies = new WeakMap<World, { study: Study; seed: string; name: string; of: string }>();

function subjectOf({ controls }: World): string {
  return `${controls.visit === undefined ? "" : "a visit in "}“${controls.title}”`;
}

function lines(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

/** "Was it luck?": the same rules over many seeds and settings. */
@customElement("hexfolk-luck")
export class Luck extends Form {
  static override styles = [
    base,
    formStyles,
    spreadStyles,
    css`
      label.stack { gap: 2px; }
      label.spread > .field, label.spread > .field.number { width: 190px; text-align: left; }
      progress { flex: 1; }
      .spread > .outlined { flex: none; }
      h3.code { overflow-wrap: anywhere; font-weight: 600; }
      table { width: 100%; table-layout: fixed; border-collapse: collapse; font-size: 12px; }
      th, td { padding: 0 0 0 8px; overflow: hidden; text-align: right; text-overflow: ellipsis; white-space: nowrap; }
      :is(th, td):first-child { padding: 0; text-align: left; }
      tr { height: 26px; border-top: 1px solid var(--line); }
      a { display: block; padding: 4px 0; color: var(--data); font-weight: 600; }
    `,
  ];

  @state() private listed = PAGE;
  private timer: number | undefined;
  private shownRunning = false;

  override connectedCallback(): void {
    super.connectedCallback();
    this.timer = window.setInterval(() => this.shownRunning && this.requestUpdate(), SHOW_EVERY);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearInterval(this.timer);
  }

  private async start(field: (name: string) => string): Promise<void> {
    const { world } = this;
    const { player, controls } = world;
    const study = new Study(world, {
      link: player.sweepBase(),
      seeds: field("seeds"),
      end: String(countIn(field("end"), "Play to step")),
      vary: lines(field("vary")),
      formulas: lines(field("formulas")),
      page: addressOf("index.html"),
    });
    const before = studies.get(world);
    player.setPlaying(false);
    studies.set(world, {
      study,
      seed: controls.seed,
      name: fileName(world),
      of: subjectOf(world),
    });
    this.requestUpdate();
    try {
      await study.play();
    } finally {
      // A slip in the plan does not cost the last results.
      if (before && study.done === 0) studies.set(world, before);
      this.requestUpdate();
    }
  }

  private readonly open = ({ link }: SweepRow): void => {
    if (link) this.world.open(() => fromSource(link));
  };

  private form(study: Study | undefined, plan: SweepPlan | undefined): TemplateResult {
    const { player, controls, summary } = this.world;
    // A seed with these marks in it would be read as a list or a range.
    const ownSeed = /^$|,|\.\.|^[\d\s+]+-[\d\s+]+$|^([1-9]|1\d|20)$/.test(controls.seed)
      ? ""
      : `${controls.seed}, `;
    const dial = player.dials()[0]?.dial;
    const { stretch } = axisOf(summary);
    const { seeds, end, formulas, vary } = plan ?? {
      seeds: `${ownSeed}1..20`,
      // A run that has hardly begun has had no luck yet.
      end: String(controls.step < stretch / 10 ? stretch : controls.step),
      formulas: [MEASURES[controls.scale]],
      vary: [],
    };
    // The fields are filled once, so that a playing world does not type over the visitor.
    const fields = () => html`
      <label class="spread">Seeds<input class="field" name="seeds" required value=${seeds}
        autocomplete="off" autocapitalize="off" spellcheck="false"></label>
      <label class="spread">Play to step<input class="field number" name="end" required inputmode="numeric" value=${end}></label>
      <label class="stack">Measure, one formula a line<textarea class="field code" name="formulas" rows="2" required
        autocapitalize="off" spellcheck="false" .value=${formulas.join("\n")}></textarea></label>
      <label class="stack">Also vary, one setting a line<textarea class="field code" name="vary" rows="1"
        placeholder=${dial ? `${dial.path}=${dial.min},${dial.max}` : "path=1,2,3"}
        autocapitalize="off" spellcheck="false" .value=${vary.join("\n")}></textarea></label>`;
    return html`<form class="stack" @submit=${this.onFields("plan", (field) => (study?.running ? study.cancel() : this.start(field)))}>
      ${guard([], fields)}
      <button class=${study?.running ? "outlined" : "solid"}>${study?.running ? "Cancel" : "Run them"}</button>
    </form>`;
  }

  private row(row: SweepRow): TemplateResult {
    const open = (event: MouseEvent): void => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.open(row);
    };
    return html`<tr>
      <td>${row.link ? html`<a href=${row.link} @click=${open}>${row.seed}</a>` : row.seed}</td>
      ${row.varied.map((value) => html`<td title=${value}>${value}</td>`)}
      ${row.values.map((value) => html`<td class="number">${Number.isNaN(value) ? "–" : fine(value)}</td>`)}
    </tr>`;
  }

  private results(study: Study, seed: string): TemplateResult {
    const { formulas, vary } = study.plan;
    const rows = study.rows.flat();
    const paths = vary.map((line) => line.replace(/\s*=.*/, ""));
    const warned = rows.filter(({ warnings }) => warnings.length > 0);
    const more = (): void => {
      this.listed += PAGE;
    };
    return html`
      ${warned.slice(0, 1).map(
        (row) => html`<p class="refusal">${whole(warned.length)} of these had a warning.
          Seed ${row.seed}: ${row.warnings[0]}</p>`,
      )}
      ${formulas.map(
        (formula, column) => html`<div class="stack part"><h3 class="code">${formula}</h3>
          ${spread(rows, column, paths, { seed, open: this.open })}</div>`,
      )}
      <p class="note">A dot or a seed opens its run.</p>
      <table aria-label="Runs">
        <tr>${["Seed", ...paths, ...formulas].map((name) => html`<th title=${name}>${name}</th>`)}</tr>
        ${rows.slice(0, this.listed).map((row) => this.row(row))}
      </table>
      ${rows.length > this.listed ? html`<button class="outlined" @click=${more}>More</button>` : nothing}`;
  }

  protected override render(): TemplateResult {
    const { study, seed = "", name, of } = studies.get(this.world) ?? {};
    const foreign = of !== subjectOf(this.world);
    const { village } = this.world.summary;
    this.shownRunning = study?.running ?? false;
    const count = study?.runs ? `${whole(study.done)} of ${whole(study.runs)} runs` : "Setting up";
    return html`
      <p class="note">Plays these rules, with your changes, from other seeds.
        ${village ? `A day is ${whole(village.ticksPerDay)} steps.` : "A step is a turn."}</p>
      ${this.form(study, foreign ? undefined : study?.plan)}
      ${this.refusalIn("plan")}
      ${
        study && (study.running || study.done > 0)
          ? html`<div class="spread"><b class="number" role="status">${count}${foreign ? ` of ${of}` : ""}</b>
              ${
                study.running
                  ? html`<progress aria-label="Progress" .value=${study.progress}></progress>`
                  : html`<button class="outlined" @click=${() => offerFile(`${name}-sweep.csv`, study.csv, "text/csv")}>Save as CSV</button>`
              }
            </div>
            ${guard([study, study.done, this.listed], () => (study.done > 0 ? this.results(study, seed) : nothing))}`
          : nothing
      }`;
  }
}
