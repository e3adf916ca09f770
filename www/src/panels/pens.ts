// How a chart's lines are told apart: by colour and, for eyes that confuse those, by a mark.

import { html, type TemplateResult } from "lit";
import type UPlot from "uplot";

interface Pen {
  /** It shows on either theme. */
  colour: string;
  /** A path round the origin, in px. */
  mark: string;
}

const PENS: Pen[] = [
  { colour: "#2a93a0", mark: "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0" },
  { colour: "#dd6b2a", mark: "M0-4.5 4 3h-8z" },
  { colour: "#8f6bd6", mark: "M-3-3h6v6h-6z" },
  { colour: "#c9a400", mark: "M0-5 3.5 0 0 5-3.5 0z" },
  { colour: "#cc79a7", mark: "M0 4.5 4-3h-8z" },
  { colour: "#4a86e8", mark: "M-3-4 4 3 3 4-4-3zM3-4 4-3-3 4-4 3z" },
  { colour: "#5aa02c", mark: "M-1-5h2V5h-2z" },
  { colour: "#8b8b8b", mark: "M4.5 0-3 4v-8z" },
];

const MARKS_ON_A_LINE = 4;

export function penOf(line: number): Pen {
  return PENS[line % PENS.length] as Pen;
}

/** A line's sample, for a legend. */
export function penKey(line: number, marked: boolean): TemplateResult {
  const { colour, mark } = penOf(line);
  return html`<svg width="16" height="10" viewBox="-8 -5 16 10" fill=${colour} aria-hidden="true">
    <path d="M-8-1H8v2H-8z" /><path d=${marked ? mark : ""} /></svg>`;
}

/** Each of a chart's `lines` has its marks at other samples, so that lines which coincide all show. */
export function markLine(chart: UPlot, series: number, line: number, lines: number): void {
  const { ctx, data } = chart;
  const { colour, mark } = penOf(line);
  for (let nth = 0; nth < MARKS_ON_A_LINE; nth++) {
    const along = (nth + (line + 0.5) / lines) / MARKS_ON_A_LINE;
    const sample = Math.floor(along * data[0].length);
    const [step, value] = [data[0][sample], data[series]?.[sample]];
    if (step == null || value == null) continue;
    ctx.save();
    ctx.translate(chart.valToPos(step, "x", true), chart.valToPos(value, "y", true));
    ctx.scale(devicePixelRatio, devicePixelRatio);
    ctx.fillStyle = colour;
    ctx.fill(new Path2D(mark));
    ctx.restore();
  }
}
