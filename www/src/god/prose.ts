import { css, html, type TemplateResult } from "lit";
import type { Span } from "../../wasm/world/types";
import type { World } from "../element/world";

export const proseStyles = css`
  .prose { display: grid; gap: 4px; overflow-wrap: anywhere; }
  .prose span { white-space: nowrap; }
  .prose .link { display: inline; font: inherit; font-weight: 600; white-space: normal; }
`;

/** A line may break after a button, so these are kept with the name that they follow. */
const STOPS = /^[.,:]+/;

function linesOf(spans: Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const { text, link } of spans) {
    const [first, ...rest] = text.split("\n").map((part) => ({ text: part, link }));
    if (first) lines.at(-1)?.push(first);
    lines.push(...rest.map((span) => [span]));
  }
  return lines;
}

/** Plain text, in which each name selects its owner. */
export function prose(world: World, spans: Span[]): TemplateResult {
  const piece = ({ text, link }: Span, index: number, line: Span[]): unknown => {
    if (!link) return line[index - 1]?.link ? text.replace(STOPS, "") : text;
    const select = (): unknown => world.attempt((player) => player.select(link));
    const stops = line[index + 1]?.text.match(STOPS)?.[0];
    return html`<span><button class="link" @click=${select}>${text}</button>${stops}</span>`;
  };
  return html`<div class="prose">${linesOf(spans).map((line) => html`<div>${line.map(piece)}</div>`)}</div>`;
}
