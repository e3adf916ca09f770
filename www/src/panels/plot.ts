import { css, html, nothing, type TemplateResult, unsafeCSS } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import UPlot from "uplot";
import uPlotStyles from "uplot/dist/uPlot.min.css?inline";
import type { Line, Plot, Trace } from "../../wasm/world/types";
import { nextTurn } from "../element/turn";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { axisOf } from "./axis";
import { compact, fine, tick } from "./numbers";
import { Paced } from "./paced";
import { markLine, penKey, penOf } from "./pens";

const HEIGHT = 124;
const FONT = "10.5px Inter, system-ui, sans-serif";

/** Room for a date, in px. */
const DATE_ROOM = 76;

/** How far a date at the very end would stick out past the padding, in px. */
const OVERHANG = 18;

/** Room for the values on the left, and for each character of a long one, in px. */
const VALUE_ROOM = 40;
const CHARACTER = 6.8;

/** uPlot asks once before it has any. */
function roomFor(_: UPlot, values: string[] | null): number {
  const longest = Math.max(0, ...(values ?? []).map(({ length }) => length));
  return Math.max(VALUE_ROOM, Math.ceil(CHARACTER * longest) + 6);
}

function figure(value: number | null | undefined): string {
  if (value == null) return "–";
  return Math.abs(value) >= 1e4 && Math.abs(value) < 1e15 ? compact(value) : fine(value);
}

/** One chart. Any branch beside this one is dashed, and a click goes to that moment. */
@customElement("hexfolk-plot")
export class PlotPanel extends Paced {
  static override styles = [
    base,
    unsafeCSS(uPlotStyles),
    css`
      :host { display: block; }
      h3 { min-width: 0; overflow-wrap: anywhere; }
      .spread > .note { margin-left: auto; white-space: nowrap; }
      .square { margin: -8px -8px -8px 0; color: var(--muted); }
      .canvas { height: ${HEIGHT}px; color: var(--muted); outline-color: var(--line); caret-color: var(--accent); }
      .u-over { cursor: pointer; }
      .u-hz .u-cursor-x { border-right: 1px solid var(--losing); }
      ul { display: flex; flex-wrap: wrap; gap: 0 14px; font-size: 12px; }
      li { display: flex; align-items: center; gap: 5px; }
      code { display: block; color: var(--muted); overflow-wrap: anywhere; user-select: all; }
    `,
  ];

  @property({ attribute: false }) plot!: Plot;
  @property({ attribute: false }) interval = 1;
  /** The sample under the pointer. */
  @state() private pointed: number | undefined;
  @query(".canvas") private box!: HTMLElement;
  private chart: UPlot | undefined;
  /** How many lines and branches `chart` was made for. */
  private shape = "";
  private readonly sizes = new ResizeObserver(() => this.requestUpdate());
  /** Most of a drawer's charts are scrolled out of sight, and those are not drawn. */
  @state() private inSight = false;
  private readonly sightings = new IntersectionObserver((entries) => {
    this.inSight = entries.at(-1)?.isIntersecting ?? false;
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.sizes.observe(this);
    this.sightings.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.sizes.disconnect();
    this.sightings.disconnect();
    this.chart?.destroy();
    this.shape = "";
  }

  /** A first drawing costs many later ones, so charts that come into sight together take turns. */
  protected override async scheduleUpdate(): Promise<void> {
    if (this.inSight && !this.chart) await nextTurn();
    return super.scheduleUpdate();
  }

  /** Whole days or centuries. */
  private dates(last: number): { step: number; text: string }[] {
    const { stretch, label } = axisOf(this.world.summary);
    const stepsPerPixel = last / Math.max(1, this.box.clientWidth - 50);
    const every = Math.ceil((stepsPerPixel * DATE_ROOM) / stretch);
    const count = Math.floor(last / stretch / every) + 2;
    return Array.from({ length: count }, (_, i) => label(i * every)).filter(
      ({ step }) => step <= last - stepsPerPixel * OVERHANG,
    );
  }

  private options(): UPlot.Options {
    // A canvas cannot read the theme's variables, so the box wears them as ordinary colours.
    const themed = (name: "color" | "outlineColor" | "caretColor") => () =>
      getComputedStyle(this.box)[name];
    const axis = { stroke: themed("color"), font: FONT, ticks: { show: false }, gap: 4 };
    const grid = { stroke: themed("outlineColor"), width: 1 };
    const needle = (chart: UPlot): void => {
      const { ctx, bbox } = chart;
      ctx.fillStyle = themed("caretColor")();
      const x = chart.valToPos(this.world.controls.time.now, "x", true);
      ctx.fillRect(Math.min(x, bbox.left + bbox.width), bbox.top, devicePixelRatio, bbox.height);
    };
    const marks = (chart: UPlot): void => {
      const { lines } = this.plot;
      let series = 1;
      for (const [line, { traces }] of lines.entries()) {
        for (const _ of traces) markLine(chart, series++, line, lines.length);
      }
    };
    const series = this.plot.lines.flatMap(({ traces }, line) =>
      traces.map((_, branch) => ({
        stroke: penOf(line).colour,
        width: 1.6,
        dash: branch ? [4 * devicePixelRatio, 3 * devicePixelRatio] : [],
        points: { show: false },
      })),
    );
    return {
      width: this.box.clientWidth,
      height: HEIGHT,
      padding: [8, 14, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: { show: false } },
      scales: {
        x: {
          time: false,
          range: (_, __, last) => [0, Math.max(last ?? 0, this.world.controls.time.now, 1)],
        },
      },
      series: [{}, ...series],
      axes: [
        {
          ...axis,
          size: 24,
          gap: 8,
          grid: { show: false },
          splits: (_, __, ___, last) => this.dates(last).map(({ step }) => step),
          values: ({ scales }) => this.dates(scales.x?.max ?? 1).map(({ text }) => text),
        },
        { ...axis, grid, size: roomFor, space: 26, values: (_, splits) => splits.map(tick) },
      ],
      hooks: {
        draw: this.plot.lines.length > 1 ? [marks, needle] : [needle],
        setCursor: [
          ({ cursor }) => {
            this.pointed = cursor.idx ?? undefined;
          },
        ],
      },
    };
  }

  protected override updated(changed: Map<string, unknown>): void {
    if (!this.inSight || (changed.size === 1 && changed.has("pointed"))) return;
    const traces = this.plot.lines.flatMap((line) => line.traces);
    // While the past is being filled in, the axis and the pointer still span all of it.
    const whole = Math.floor(this.world.controls.time.horizon / this.interval) + 1;
    const length = Math.max(whole, ...traces.map(({ values }) => values.length));
    const steps = Array.from({ length }, (_, index) => index * this.interval);
    const data: UPlot.AlignedData = [
      steps,
      ...traces.map(({ values }) => steps.map((_, i) => values[i] ?? null)),
    ];
    const shape = `${this.plot.lines.length} ${traces.length} ${this.box.clientWidth}`;
    if (shape === this.shape) {
      this.chart?.setData(data);
    } else {
      this.chart?.destroy();
      [this.chart, this.shape] = [new UPlot(this.options(), data, this.box), shape];
    }
  }

  private goToPointed(): void {
    const { pointed, interval } = this;
    if (pointed !== undefined) this.world.goToTime(pointed * interval);
  }

  private line({ label, formula, fault, traces }: Line, index: number): TemplateResult {
    if (fault) return html`<li class="cause refusal">${label}: ${fault}</li>`;
    const value = ({ now, values }: Trace): string =>
      figure(this.pointed === undefined ? now : values[this.pointed]);
    const [own, other] = traces.map(value);
    return html`<li title=${formula}>${penKey(index, this.plot.lines.length > 1)}
      ${this.plot.own ? nothing : label} <b class="number">${own}</b>
      ${other && html`<span class="note number">against ${other}</span>`}</li>`;
  }

  protected override render(): TemplateResult {
    const { player } = this.world;
    const { title, own, lines } = this.plot;
    const formula = lines[0]?.formula ?? "";
    return html`
      <div class="spread"><h3>${title}</h3>
        ${this.pointed === undefined ? nothing : html`<p class="note">${player.date(player.stepAt(this.pointed * this.interval))}</p>`}
        ${
          own
            ? html`<button class="square" aria-label="Remove the chart of ${title}"
              @click=${() => player.removeChart(formula)}>${icon("close", 16)}</button>`
            : nothing
        }
      </div>
      ${own && formula.startsWith("#") ? html`<code class="code">${formula.replace(/^#.*\n/, "")}</code>` : nothing}
      <div class="canvas" role="img" aria-label="${title} over time" @click=${this.goToPointed}></div>
      <ul>${lines.map((line, index) => this.line(line, index))}</ul>`;
  }
}
