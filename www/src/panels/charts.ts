import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Plot } from "../../wasm/world/types";
import { messageOf } from "../element/message";
import { nextTurn } from "../element/turn";
import { base } from "../style/base";
import { Form, formStyles } from "./form";
import "./plot";

/** While the world plays, the milliseconds between slices of filling in the past. */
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
  private filling = false;

  /** Goes on until all of the past is in, or the panel is closed. */
  private async fill(): Promise<void> {
    const { world } = this;
    // The first rendering has enough to do.
    if (this.hasUpdated) this.filled = world.player.fillCharts();
    let [filled, shown] = [this.hasUpdated ? this.filled : 0, 0];
    while (filled < 1) {
      if (world.controls.playing) await new Promise((resolve) => setTimeout(resolve, REST));
      await nextTurn();
      if (!this.isConnected) return;
      filled = world.player.fillCharts();
      if (filled < 1 && performance.now() - shown < SHOW_EVERY) continue;
      [this.filled, shown] = [filled, performance.now()];
      this.requestUpdate();
    }
  }

  private async keepFilled(): Promise<void> {
    if (this.filling) return;
    this.filling = true;
    // Whatever refuses this refuses the charts too, and is shown in their place.
    await Promise.allSettled([this.fill()]);
    this.filling = false;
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
    this.keepFilled();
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
