import { css } from "lit";

/** The element's box, and the palette that every panel inside it inherits. */
export const frame = css`
  :host {
    display: block;
    position: relative;
    width: 100%;
    min-height: 260px;
    aspect-ratio: 16 / 9;
    border-radius: 16px;
    contain: content;
  }
  /* public/hexfolk.css reserves the same box before this script has run. */
  :host(:where([show], [select*=" "])) { min-height: 420px; }
  @media (max-width: 600px) { :host(:where([show], [select*=" "])) { min-height: 560px; } }
  :host([controls="full"]) { min-height: 600px; }
  :host([standalone]) { height: 100%; min-height: 0; aspect-ratio: auto; border-radius: 0; }
  :host([hidden]) { display: none; }

  .frame {
    /* Nothing that the host page sets on text may reach the panels. */
    all: initial;
    direction: ltr;
    visibility: inherit;
    position: absolute;
    inset: 0;
    display: grid;
    place-items: center;
    container-type: size;
    color-scheme: light dark;

    --panel: light-dark(#fffdf7, #1a2534);
    --inset: light-dark(#f4efe3, #243245);
    --line: light-dark(#e4ddcc, #324258);
    --text: light-dark(#26332f, #eef1ee);
    --muted: light-dark(#626c66, #9dabba);
    --accent: light-dark(#bd4119, #ff9a62);
    --accent-wash: light-dark(#fdeee4, #3a3034);
    --raised: light-dark(#fffdf7, #324258);
    --data: light-dark(#277a85, #6cc7cf);
    --losing: light-dark(#93a69c, #6f8399);
    --shadow: 0 8px 24px light-dark(#1d3b3830, #0a121c70);
    --serif: Charter, "Bitstream Charter", "Charis SIL", "Iowan Old Style", Georgia, serif;
    --mono: ui-monospace, Menlo, Consolas, monospace;

    background: var(--inset);
    color: var(--text);
    font: 13px / 1.4 Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
    scrollbar-color: var(--line) transparent;
    -webkit-tap-highlight-color: transparent;
  }
  .frame[data-theme="light"] { color-scheme: light; }
  .frame[data-theme="dark"] { color-scheme: dark; }

  hexfolk-map:has(~ hexfolk-figure) { --pane-radius: 0; }
  hexfolk-map[inert] { opacity: 0; }
  .poster { position: absolute; width: 100%; height: 100%; object-fit: cover; }
  .waiting { display: grid; justify-items: center; gap: 8px; padding: 20px; color: var(--muted); }
  .failure {
    position: relative;
    display: flex;
    flex-direction: column;
    align-items: start;
    gap: 12px;
    max-width: min(560px, 100cqw - 32px);
    max-height: calc(100cqh - 32px);
    padding: 20px;
  }
  .failure h2 { display: flex; align-items: center; gap: 8px; font-size: 18px; }
  .failure .cause { max-width: 100%; overflow: auto; }
`;
