import { css, html, type TemplateResult } from "lit";

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export const tabStyles = css`
  [role="tablist"] { flex-wrap: wrap; }
  .segments [role="tab"] { flex: 1 0 auto; padding: 0 4px; font-size: 12.5px; }
  .segments [role="tab"][aria-selected="true"] { color: var(--accent); }
  [role="tablist"]:has(:nth-child(7)) [role="tab"] { min-width: 22%; }
  [role="tablist"]:has(:nth-child(9)) [role="tab"] { min-width: 17%; }
  @container (width < 720px) {
    [role="tablist"] { flex-wrap: nowrap; overflow-x: auto; scrollbar-width: none; }
    /* The fading edge shows that there are more to swipe to. */
    [role="tablist"]:has(:nth-child(7)) { padding-right: 40px; mask: linear-gradient(270deg, #0000, #000 48px); }
    [role="tablist"]:has(:nth-child(7)) [role="tab"] { flex: none; min-width: 0; padding: 0 10px; }
  }
`;

/** Tabs and the open one's content. A single tab needs no list. */
export function tabList(
  names: string[],
  current: string | undefined,
  choose: (name: string) => void,
  content: unknown,
): TemplateResult {
  const move = (event: KeyboardEvent): void => {
    const by = MOVES[event.key];
    if (!by) return;
    const tabs = [...(event.currentTarget as Element).querySelectorAll("button")];
    const next = tabs.at((tabs.indexOf(event.target as HTMLButtonElement) + by) % tabs.length);
    next?.focus();
    next?.click();
  };
  if (names.length < 2) return html`${content}`;
  return html`
    <div class="segments" role="tablist" @keydown=${move}>
      ${names.map(
        (name) => html`<button role="tab" aria-selected=${name === current}
          tabindex=${name === current ? 0 : -1} @click=${() => choose(name)}>${name}</button>`,
      )}
    </div>
    <div role="tabpanel" aria-label=${current ?? ""}>${content}</div>`;
}
