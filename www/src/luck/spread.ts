import { css, html, nothing, svg, type TemplateResult } from "lit";
import type { SweepRow } from "../../wasm/world/types";
import { fine, whole } from "../panels/numbers";

/** More strips or dots than these would be a blur. The figures still count every run. */
const MOST_STRIPS = 24;
const MOST_DOTS = 300;

/** A strip's size, in its own units. Dots of about the same value pile up in one of its bins. */
const [WIDTH, HEIGHT, BINS] = [360, 44, 44];

export const spreadStyles = css`
  .strip svg { display: block; width: 100%; overflow: visible; }
  .strip circle { fill: var(--data); stroke: var(--panel); stroke-width: 0.6; cursor: pointer; }
  .strip circle:hover, .strip .own { fill: var(--accent); }
  .strip .middle { fill: var(--inset); }
  .strip line { stroke: var(--losing); }
  .strip .median { stroke: var(--text); stroke-width: 1.5; }
  .strip b { overflow-wrap: anywhere; }
`;

/** The value below which a share of some sorted values lie, between the two nearest. */
function quantile(sorted: number[], share: number): number {
  const place = share * (sorted.length - 1);
  const [low = 0, high = low] = sorted.slice(Math.floor(place));
  return low + (high - low) * (place % 1);
}

interface Dot {
  row: SweepRow;
  value: number;
}

interface Axis {
  low: number;
  high: number;
  /** The seed of the run that the question was asked of. */
  seed: string;
  open(row: SweepRow): void;
}

function verdict(dots: Dot[], seed: string): string {
  const own = dots.find(({ row }) => row.seed === seed)?.value;
  if (own === undefined || dots.length < 2) return "";
  const count = (test: (value: number) => boolean): string =>
    whole(dots.filter(({ value }) => test(value)).length);
  return `Your seed gave ${fine(own)}: ${count((it) => it < own)} lower, ${count((it) => it > own)} higher.`;
}

function strip(label: string, dots: Dot[], { low, high, seed, open }: Axis): TemplateResult {
  const sorted = dots.map(({ value }) => value).sort((a, b) => a - b);
  const [first = 0, median = 0, third = 0] = [0.25, 0.5, 0.75].map((it) => quantile(sorted, it));
  if (low === high) {
    return html`<p>${label ? html`<b>${label}</b>: ` : nothing}${dots.length === 1 ? "One run" : "Every run"} gave ${fine(low)}.</p>`;
  }
  const x = (value: number): number => (WIDTH * (value - low)) / (high - low);
  const piles = Map.groupBy(dots.slice(0, MOST_DOTS), ({ value }) =>
    Math.round((x(value) / WIDTH) * BINS),
  );
  const rise = Math.min(7, (HEIGHT - 6) / Math.max(...[...piles.values()].map((it) => it.length)));
  const isOwn = ({ row }: Dot): number => Number(row.seed === seed);
  const dot = (it: Dot, level: number) => svg`<circle class=${isOwn(it) ? "own" : ""} r="4"
    cx=${x(it.value)} cy=${HEIGHT - 5 - rise * level} @click=${() => open(it.row)}>
    <title>Seed ${it.row.seed}: ${fine(it.value)}</title></circle>`;
  return html`<div class="strip">
    ${label ? html`<b>${label}</b>` : nothing}
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true">
      <rect class="middle" x=${x(first)} width=${x(third) - x(first)} height=${HEIGHT} />
      <line x2=${WIDTH} y1=${HEIGHT} y2=${HEIGHT} />
      <line class="median" x1=${x(median)} x2=${x(median)} y2=${HEIGHT} />
      ${[...piles.values()].map((pile) => pile.sort((a, b) => isOwn(a) - isOwn(b)).map(dot))}
    </svg>
    <p class="spread note number" aria-hidden="true"><span>${fine(low)}</span><span>${fine(high)}</span></p>
    <p class="number">Median ${fine(median)}; the middle half from ${fine(first)} to ${fine(third)}.
      ${verdict(dots, seed)}</p>
  </div>`;
}

/** One formula's values: a strip of dots for each combination of settings, all on one axis. */
export function spread(
  rows: SweepRow[],
  column: number,
  paths: string[],
  asked: Pick<Axis, "seed" | "open">,
): unknown {
  const dots = rows
    .map((row) => ({ row, value: row.values[column] ?? Number.NaN }))
    .filter(({ value }) => Number.isFinite(value));
  const values = dots.map(({ value }) => value);
  const axis = { ...asked, low: Math.min(...values), high: Math.max(...values) };
  const variants = Map.groupBy(dots, ({ row }) =>
    row.varied.map((value, index) => `${paths[index]} = ${value}`).join(", "),
  );
  return [
    [...variants].slice(0, MOST_STRIPS).map(([label, own]) => strip(label, own, axis)),
    variants.size > MOST_STRIPS
      ? html`<p class="note">The other ${variants.size - MOST_STRIPS} settings are in the table.</p>`
      : nothing,
  ];
}
