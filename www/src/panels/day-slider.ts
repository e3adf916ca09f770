import { css, html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { base } from "../style/base";
import { sliderStyles, TimeSlider } from "./slider";

/** The sky's colour at hours of the day. */
const SKY: [number, string][] = [
  [0, "#4b5fb6"],
  [3.5, "#5566b8"],
  [6, "#f59a62"],
  [9, "#ffe08a"],
  [15, "#ffe08a"],
  [18, "#f59a62"],
  [20.5, "#5566b8"],
  [24, "#4b5fb6"],
];

/** With more days than this, their stripes would blur. */
const MOST_STRIPES = 12;

/** The small timeline of an embed, coloured by day and night. */
@customElement("hexfolk-day-slider")
export class DaySlider extends TimeSlider {
  static override styles = [
    base,
    sliderStyles,
    css`
      :host { height: 40px; }
      .track { position: absolute; inset: 17px 0; border-radius: 3px; background: #c9a98a; }
      .thumb { top: 20px; width: 14px; height: 14px; background: #fff; box-shadow: 0 1px 3px #0008; }
    `,
  ];

  protected override render(): TemplateResult {
    const { village } = this.world.summary;
    if (!village) return html`<span class="track"></span>${this.slider()}`;
    const { ticksPerDay, startHour } = village;
    const stops = SKY.map(
      ([hour, colour]) => `${colour} ${this.percent(((hour - startHour) / 24) * ticksPerDay)}`,
    );
    const striped = this.span / ticksPerDay <= MOST_STRIPES;
    const sky = striped ? `background:repeating-linear-gradient(90deg,${stops.join()})` : "";
    return html`<span class="track" .style=${sky}></span>${this.slider()}`;
  }
}
