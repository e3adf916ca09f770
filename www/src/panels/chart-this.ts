import { css, html, type TemplateResult } from "lit";
import { icon } from "../style/icons";

export interface ChartRequest {
  formula: string;
  /** What the number is, if the formula does not say. */
  label?: string;
}

export const chartThisStyles = css`
  .chart-this { display: var(--in-app-only, inline-flex); }
  .chart-this { flex: none; width: 24px; height: 26px; border-radius: 6px; color: var(--muted); }
  @media (hover: hover) { .chart-this:hover { background: var(--line); color: var(--accent); } }
  @media (pointer: coarse) { .chart-this { width: 36px; } }
`;

/** Asks the app, however deep the button lies, to chart a formula. */
export function askForChart({ target }: Event, detail: ChartRequest): void {
  target?.dispatchEvent(new CustomEvent("chart", { detail, bubbles: true, composed: true }));
}

export function chartThis(label: string, formula: string): TemplateResult {
  return html`<button class="chart-this" aria-label="Chart this: ${label}" title="Chart this"
    @click=${(event: Event) => askForChart(event, { formula, label })}>${icon("charts", 15)}</button>`;
}
