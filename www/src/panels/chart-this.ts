import { html, type TemplateResult } from "lit";
import { icon } from "../style/icons";

export interface ChartRequest {
  formula: string;
  /** What the number is, if the formula does not say. */
  label?: string;
}

/** Asks the app, however deep the button lies, to chart a formula. */
export function askForChart({ target }: Event, detail: ChartRequest): void {
  target?.dispatchEvent(new CustomEvent("chart", { detail, bubbles: true, composed: true }));
}

export function chartThis(label: string, formula: string): TemplateResult {
  return html`<button class="chart-this" aria-label="Chart this: ${label}" title="Chart this"
    @click=${(event: Event) => askForChart(event, { formula, label })}>${icon("charts", 15)}</button>`;
}
