import { css, html, type TemplateResult } from "lit";

export const scoreBarStyles = css`
  :host { --bar: var(--losing); }
  .bar { display: flex; width: 100%; height: 11px; overflow: hidden; }
  .bar span { flex: none; transition: width 200ms; }
  .bar span:first-child { border-radius: 3px 0 0 3px; background: var(--bar); }
  .bar span:last-child { border-radius: 0 3px 3px 0; }
  .added, .taken { box-shadow: inset 0 0 0 1px var(--bar); }
  .added { background: repeating-linear-gradient(135deg, var(--bar) 0 1.5px, transparent 0 3.5px); }
`;

/** A bar that is solid as far as both reach; noise is hatched where added, hollow where taken off. */
export function scoreBar(earned: number, total: number, scale: number): TemplateResult {
  const solid = Math.max(0, Math.min(earned, total));
  const noise = Math.max(0, earned, total) - solid;
  const width = (value: number): string => `width:${(100 * value) / scale}%`;
  return html`<span class="bar" aria-hidden="true">
    <span .style=${width(solid)}></span>
    <span class=${total > earned ? "added" : "taken"} .style=${width(noise)}></span>
  </span>`;
}
