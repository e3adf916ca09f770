import { html, type TemplateResult } from "lit";

/** A small hexagon of a colour. */
export function swatch(colour = "none"): TemplateResult {
  return html`<svg width="12" height="14" aria-hidden="true">
    <path d="M6 .5l5.5 3.2v6.6L6 13.5.5 10.3V3.7z" fill=${colour} stroke="#8884" /></svg>`;
}
