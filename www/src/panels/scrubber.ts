import { css, html, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { History } from "../../wasm/world/types";
import { base } from "../style/base";
import { axisOf } from "./axis";
import { people } from "./numbers";
import { sliderStyles, TimeSlider } from "./slider";
import { sprite } from "./sprite";

/** The room, in px, that a mark and a date need. */
const MARK_ROOM = 26;
const LABEL_ROOM = 80;

/** The room that the head count needs beside the needle. */
const COUNT_ROOM = 120;

/** The timeline, with the population as a line above it and what happened as marks on it. */
@customElement("hexfolk-scrubber")
export class Scrubber extends TimeSlider {
  static override styles = [
    base,
    sliderStyles,
    css`
      :host { height: 60px; }
      svg, .track, .past, .mark, .day, .count, .needle { position: absolute; }
      svg { top: 15px; width: 100%; height: 23px; overflow: visible; }
      polygon { fill: var(--data); opacity: 0.14; }
      polyline { fill: none; stroke: var(--data); stroke-width: 1.5; stroke-linejoin: round; }
      .track, .past { top: 38px; height: 4px; border-radius: 2px; }
      .track { width: 100%; background: var(--line); }
      .past { background: var(--data); }
      .past.ahead { opacity: 0.35; }
      .day { top: 48px; color: var(--muted); font-size: 10.5px; white-space: nowrap; }
      .needle { top: 6px; width: 2px; height: 34px; margin-left: -1px; background: var(--accent); }
      .count { top: 12px; padding: 0 8px; color: var(--data); font-size: 11.5px; white-space: nowrap; }
      .count.late { top: -1px; translate: -100%; }
      .count { font-weight: 600; }
      .mark { top: 40px; width: 22px; height: 22px; translate: -50% -50%; border-radius: 50%; }
      .mark { border: 1px solid var(--losing); background: var(--panel); }
      .mark.by-thumb { pointer-events: none; }
      .mark:hover { scale: 1.15; }
      .thumb { top: 40px; z-index: 1; width: 16px; height: 16px; background: var(--accent); }
      .thumb { border: 2px solid var(--panel); }

      @container (width < 720px) {
        :host { height: 44px; }
        svg, .mark, .day, .count, .needle { display: none; }
        .track, .past { top: 20px; }
        .thumb { top: 22px; width: 18px; height: 18px; }
      }
    `,
  ];

  @state() private width = 0;
  private readonly sizes = new ResizeObserver(() => {
    this.width = this.clientWidth;
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.sizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.sizes.disconnect();
  }

  private line({ people: samples }: History): TemplateResult {
    const most = Math.max(1, ...samples.map(([, count = 0]) => count));
    const xs = samples.map(([at = 0]) => at / this.span);
    const points = samples.map(([, count = 0], i) => `${xs[i]},${1 - count / most}`).join(" ");
    return html`<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      <polygon points="0,1 ${points} ${xs.at(-1) ?? 0},1" />
      <polyline points=${points} vector-effect="non-scaling-stroke" />
    </svg>`;
  }

  private dates(): TemplateResult[] {
    const { stretch, label } = axisOf(this.world.summary);
    const stretches = this.span / stretch;
    const every = Math.ceil((stretches * LABEL_ROOM) / Math.max(1, this.width));
    return Array.from({ length: Math.floor(stretches / every) + 1 }, (_, i) => label(i * every))
      .filter(({ step }) => (1 - step / this.span) * this.width > LABEL_ROOM / 2)
      .map(
        ({ text, step }) => html`<span class="day" aria-hidden="true"
          .style=${`left:${this.percent(step)}`}>${text}</span>`,
      );
  }

  private marks({ marks }: History): TemplateResult[] {
    const room = (MARK_ROOM * this.span) / this.width;
    const shown: typeof marks = [];
    for (const mark of marks.filter(({ time }) => time <= this.span)) {
      if (shown.every(({ time }) => Math.abs(time - mark.time) >= room)) shown.push(mark);
    }
    return shown
      .toSorted((a, b) => a.time - b.time)
      .map(
        ({ step, time, icon, text }) => html`<button aria-label=${text} title=${text}
        class="mark ${Math.abs(time - this.position) < room ? "by-thumb" : ""}"
        .style=${`left:${this.percent(time)}`} @click=${() => this.world.goTo(step)}>
        ${sprite(this.world, icon, 15)}</button>`,
      );
  }

  protected override render(): TemplateResult {
    const history = this.world.player.history();
    const { now, horizon } = this.world.controls.time;
    const left = `left:${this.percent(this.position)}`;
    const late = (1 - this.position / this.span) * this.width < COUNT_ROOM;
    return html`
      ${this.line(history)}
      <span class="track"></span>
      <span class="past ahead" .style=${`width:${this.percent(Math.min(horizon, this.span))}`}></span>
      <span class="past" .style=${`width:${this.percent(Math.min(now, this.span))}`}></span>
      ${this.dates()}
      <span class="needle" .style=${left}></span>
      <span class="count ${late ? "late" : ""}" .style=${left}>${people(this.world.people)}</span>
      ${this.slider()}
      ${this.marks(history)}`;
  }
}
