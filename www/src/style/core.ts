import { css } from "lit";

/** Text, buttons and cards: all that the element needs before its controls have arrived. */
export const core = css`
  * { box-sizing: border-box; scrollbar-width: thin; }
  [hidden] { display: none !important; }
  h2, h3, p, ol, ul, dl, dd, form { margin: 0; padding: 0; }
  ol, ul { list-style: none; }
  b { font-weight: 600; }
  svg { flex: none; }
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
    color: inherit;
    font: inherit;
    cursor: pointer;
    touch-action: manipulation;
  }
  .solid, .outlined { flex: none; height: 32px; padding: 0 12px; font-weight: 600; }
  .solid { background: var(--text); color: var(--panel); }
  .outlined { border: 1px solid var(--line); }

  .card { border-radius: 16px; background: var(--panel); box-shadow: var(--shadow); }
  .name { font: 600 22px / 1.2 var(--serif); overflow-wrap: anywhere; }
  .code, .cause { font: 12px / 1.5 var(--mono); }
  /* A formula's error points at its place with a caret, so spaces must be kept. */
  .cause { white-space: pre-wrap; overflow-wrap: anywhere; }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
`;
