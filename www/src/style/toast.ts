import { css } from "lit";

/** A small card with a badge, some words and a button that dismisses it. */
export const toastCard = css`
  :host { max-width: min(100%, 520px); }
  .card { display: flex; align-items: center; gap: 10px; padding: 9px 6px 9px 12px; }
  .card { animation: appear 180ms; }
  .badge { display: grid; flex: none; place-items: center; width: 34px; height: 34px; }
  .badge { border-radius: 50%; background: light-dark(#fdecb8, #4a4430); }
  .badge { color: light-dark(#8a5a00, #ffd675); }
  .words { min-width: 0; max-height: 40cqh; overflow: auto; overflow-wrap: anywhere; }
  .link { min-height: 24px; font-size: 12px; }
  .square { color: var(--muted); }
`;
