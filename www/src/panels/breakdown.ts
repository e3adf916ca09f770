import { css, html, nothing, type TemplateResult } from "lit";
import type { Part } from "../../wasm/world/types";
import { chartThis, chartThisStyles } from "./chart-this";
import { fine } from "./numbers";
import { onceOpen } from "./once-open";

const SIGNS: Record<string, string> = { "*": "×", "/": "÷", "-": "−" };

export const breakdownStyles = css`
  ${chartThisStyles}
  .breakdown { padding: 6px 12px; border-radius: 12px; background: var(--inset); }
  .term { display: flex; align-items: baseline; gap: 6px; padding: 4px 0; border-radius: 6px; }
  .sign { flex: none; min-width: 11px; color: var(--muted); }
  .words { display: flex; flex: 1; align-items: baseline; min-width: 0; overflow-wrap: anywhere; }
  .words b { min-width: 76px; padding-right: 6px; }
  .words b:not(:last-child) { flex: none; max-width: 50%; }
  .words .note { line-height: 1.25; }
  .words b::first-letter { text-transform: uppercase; }
  .value { font-weight: 600; font-variant-numeric: tabular-nums; }
  summary .value { text-decoration: underline dotted var(--muted); text-underline-offset: 3px; }
  summary:hover .value, [open] > summary .value { color: var(--data); }
  .inside { margin: 0 0 4px 4px; padding-left: 8px; border-left: 2px solid var(--line); }
  .inside .value { font-weight: 400; }
  .source { padding: 2px 0; color: var(--muted); white-space: pre-wrap; overflow-wrap: anywhere; }
  .sum { margin-top: 4px; padding-top: 8px; border-top: 1px solid var(--line); }
  .sum:first-child { margin: 0; border: 0; }
  .sum b, .sum .value { color: var(--accent); }
  .sum .value { font-size: 16px; }
  .term > .chart-this { align-self: center; margin: -4px 0; }
  @media (pointer: coarse) { summary.term { padding: 12px 0; } }
`;

/** What a value is made of. A lone input or a labelled whole is its own only term. */
export function partsOf(part: Part): Part[] {
  return part.parts.length > 0 && !part.label ? part.parts : [part];
}

/** One term, which opens into its formula and that formula's own terms, down to the inputs. */
export function breakdown(part: Part): TemplateResult {
  return chartable(part, () => undefined);
}

/** The same, with Chart this on each term for which `formulaOf` has a formula. */
export function chartable(
  part: Part,
  formulaOf: (part: Part) => string | undefined,
): TemplateResult {
  const chart = (): unknown => {
    const formula = formulaOf(part);
    return formula && chartThis(part.label ?? part.source, formula);
  };
  const words = part.label
    ? html`<b>${part.label}</b> ${part.note && html`<span class="note">${part.note}</span>`}`
    : html`<span class="code">${part.source}</span>`;
  const term = (
    button?: unknown,
  ): TemplateResult => html`<span class="sign">${SIGNS[part.operator ?? ""] ?? part.operator}</span>
    <span class="words">${words}</span>${button}
    <span class="value" title=${part.value}>${part.text ?? fine(part.value)}</span>`;
  const hidesSource = Boolean(part.label && part.source);
  if (part.parts.length === 0 && !hidesSource)
    return html`<div class="term">${term(chart())}</div>`;
  const inside = (): TemplateResult => html`<div class="inside">
    ${hidesSource ? html`<div class="spread"><p class="source code">${part.source}</p>${chart()}</div>` : nothing}
    ${part.parts.map((inner) => chartable(inner, formulaOf))}
  </div>`;
  return html`<details><summary class="term bare">${term()}</summary>${onceOpen(inside)}</details>`;
}

/** The line under a list of terms. */
export function sum(label: string, value: number, text?: string): TemplateResult {
  return html`<div class="term sum">
    <span class="sign">=</span><span class="words"><b>${label}</b></span>
    <span class="value" title=${value}>${text ?? fine(value)}</span>
  </div>`;
}
