import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Plot } from "../../wasm/world/types";
import { messageOf } from "../element/message";
import { base } from "../style/base";
import { Form, formStyles } from "./form";
import "./plot";

/** Milliseconds between slices of filling in the past, which leave the map its frames. */
const REST = 8;

/** Milliseconds between showings of how far that has got. */
const SHOW_EVERY = 200;

/** The visitor's own charts and then the scenario's, and the way to add one. */
@customElement("hexfolk-charts")
export class Charts extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      form > .outlined { flex: none !important; }
      form[hidden] ~ .part:first-of-type { padding-top: 0; border: 0; }
      .filling { display: flex; align-items: center; gap: 8px; }
      progress { flex: 1; }
    `,
  ];

  /** In a figure: the titles of the charts to show, in lower case, or none for all. */
  @property({ attribute: false }) only: string[] | undefined;
  @state() private filled = 1;
  private timer: number | undefined;
  private shown = 0;

  override connectedCallback(): void {
    super.connectedCallback();
    // The first rendering has enough to do.
    this.timer = window.setTimeout(() => {
      this.fill();
      this.requestUpdate();
    }, REST);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private fill(): void {
    this.timer = undefined;
    this.apply("fill", () => {
      const filled = this.world.player.fillCharts();
      if (filled < 1) this.timer = window.setTimeout(() => this.fill(), REST);
      if (filled < 1 && performance.now() - this.shown < SHOW_EVERY) return;
      [this.filled, this.shown] = [filled, performance.now()];
    });
  }

  private plots(): TemplateResult {
    const { world } = this;
    try {
      const { interval, plots } = world.player.charts();
      const titled = (title: string): Plot => {
        const found = plots.find((plot) => plot.title.toLowerCase() === title);
        if (found) return found;
        const titles = plots.map((plot) => plot.title).join(", ");
        throw new Error(`show: there is no chart “${title}”. There are: ${titles}.`);
      };
      const key = ({ own, title, lines }: Plot): string => `${own} ${title} ${lines[0]?.formula}`;
      return html`${repeat(
        this.only?.length ? this.only.map(titled) : plots,
        key,
        (plot) =>
          html`<hexfolk-plot class="part" .world=${world} .plot=${plot} .interval=${interval}></hexfolk-plot>`,
      )}`;
    } catch (error) {
      return html`<p class="cause refusal" role="alert">${messageOf(error)}</p>`;
    }
  }

  protected override render(): TemplateResult {
    const { player, controls } = this.world;
    if (this.timer === undefined) this.fill();
    const add = this.onFields("add", (field, form) => {
      player.addChart(field("formula"));
      form.reset();
    });
    return html`
      <form class="spread" ?hidden=${this.only !== undefined} @submit=${add}>
        <input class="field code" name="formula" aria-label="Formula to chart" required autocomplete="off"
          autocapitalize="off" spellcheck="false"
          placeholder=${controls.scale === "world" ? "max(identities, size)" : "max(people, age)"}>
        <button class="outlined">Chart</button>
      </form>
      ${this.refusalIn("add")}
      ${
        this.filled < 1
          ? html`<label class="filling note">Filling in the past <progress .value=${this.filled}></progress></label>`
          : nothing
      }
      ${this.plots()}`;
  }
}
