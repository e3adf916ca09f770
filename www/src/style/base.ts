import { css } from "lit";

/** The pieces that panels are made of. */
export const base = css`
  * { box-sizing: border-box; }
  [hidden] { display: none !important; }
  h2, h3, p, ol, ul, dl, dd { margin: 0; padding: 0; }
  ol, ul { list-style: none; }
  h3 { font-size: 13px; font-weight: 600; }
  b { font-weight: 600; }
  svg { flex: none; }
  button, input, select, textarea { font: inherit; color: inherit; }
  :focus-visible { outline: 2px solid var(--data); outline-offset: 1px; }

  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 8px;
    padding: 0;
    border: 0;
    border-radius: 10px;
    background: none;
    cursor: pointer;
    touch-action: manipulation;
  }
  .square { flex: none; width: 32px; height: 32px; }
  .solid, .outlined { flex: none; height: 32px; padding: 0 12px; font-weight: 600; }
  .solid { background: var(--text); color: var(--panel); }
  .outlined { border: 1px solid var(--line); }
  .play { flex: none; width: 44px; height: 44px; border-radius: 50%; }
  .play { background: var(--accent); color: var(--panel); }
  .link { color: var(--accent); font-weight: 600; border-radius: 4px; text-align: left; }
  @media (hover: hover) {
    .square:hover, .outlined:hover { background: var(--inset); }
    .solid:hover, .play:hover { filter: brightness(1.12); }
    .link:hover { text-decoration: underline; }
  }

  .field {
    width: 100%;
    min-width: 0;
    min-height: 32px;
    padding: 6px 10px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--inset);
  }
  ::placeholder { color: var(--muted); opacity: 1; }
  textarea { resize: vertical; }
  input { accent-color: var(--data); }

  .card { border-radius: 16px; background: var(--panel); box-shadow: var(--shadow); }
  .segments { display: flex; padding: 2px; border-radius: 10px; background: var(--inset); }
  .segments button { height: 28px; padding: 0 8px; border-radius: 8px; color: var(--muted); }
  .segments :is([aria-pressed="true"], [aria-selected="true"]) {
    background: var(--raised);
    box-shadow: 0 1px 3px #1d3b3830;
    color: var(--text);
    font-weight: 600;
  }

  .name { font: 600 22px / 1.2 var(--serif); overflow-wrap: anywhere; }
  .sentence { font: 16px / 1.4 var(--serif); }
  .note { color: var(--muted); font-size: 12px; }
  .number { font-variant-numeric: tabular-nums; }
  .code, .cause { font: 12px / 1.5 var(--mono); }
  /* A formula's error points at its place with a caret, so spaces must be kept. */
  .cause { white-space: pre-wrap; overflow-wrap: anywhere; }
  .refusal { padding: 8px 10px; border-radius: 10px; background: var(--accent-wash); }
  .stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
  .spread { display: flex; align-items: center; justify-content: space-between; gap: 8px; }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }

  @keyframes appear { from { opacity: 0; translate: 0 6px; } }
  @media (pointer: coarse) {
    .square { width: 44px; height: 44px; }
    .solid, .outlined, .field { min-height: 44px; }
    .segments button { height: 40px; min-width: 44px; }
    /* Phones zoom the page in on a field with smaller text. */
    input, select, textarea:not([readonly]) { font-size: 16px !important; }
  }
  @media (prefers-reduced-motion: reduce) {
    :host, * { animation: none !important; transition: none !important; }
  }
`;
