import { css } from "lit";
import { core } from "./core";
import { fields } from "./fields";

/** The pieces that panels are made of. */
export const base = css`
  ${core}
  ${fields}

  h3 { font-size: 13px; font-weight: 600; }
  .square { flex: none; width: 32px; height: 32px; }
  .play { flex: none; width: 44px; height: 44px; border-radius: 50%; }
  .play { background: var(--accent); color: var(--panel); }
  .link { color: var(--accent); font-weight: 600; border-radius: 4px; text-align: left; }
  @media (hover: hover) {
    .square:hover, .outlined:hover { background: var(--inset); }
    .solid:hover, .play:hover { filter: brightness(1.12); }
    .link:hover { text-decoration: underline; }
  }
  button:disabled { opacity: 0.45; cursor: default; }

  .segments { display: flex; padding: 2px; border-radius: 10px; background: var(--inset); }
  .segments button { height: 28px; padding: 0 8px; border-radius: 8px; color: var(--muted); }
  .segments :is([aria-pressed="true"], [aria-selected="true"]) {
    background: var(--raised);
    box-shadow: 0 1px 3px #1d3b3830;
    color: var(--text);
    font-weight: 600;
  }

  dialog { max-width: calc(100vw - 24px); padding: 20px; border: 1px solid var(--line); color: inherit; }
  dialog { animation: appear 180ms; }
  dialog::backdrop { background: #0a121c80; }

  .sentence { font: 16px / 1.4 var(--serif); }
  .note { color: var(--muted); font-size: 12px; }
  .number { font-variant-numeric: tabular-nums; }
  .refusal { padding: 8px 10px; border-radius: 10px; background: var(--accent-wash); }
  .stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
  .spread { display: flex; align-items: center; justify-content: space-between; gap: 8px; }

  @keyframes appear { from { opacity: 0; translate: 0 6px; } }
  @media (pointer: coarse) {
    .square { width: 44px; height: 44px; }
    .solid, .outlined { min-height: 44px; }
    .segments button { height: 40px; min-width: 44px; }
  }
  @media (prefers-reduced-motion: reduce) {
    :host, * { animation: none !important; transition: none !important; }
  }
`;

/** Declarations for a button that is on. Its ring shows to those who cannot see its colour. */
export const pressed = css`
  background: var(--accent-wash);
  box-shadow: inset 0 0 0 1.5px var(--accent);
  color: var(--accent);
`;
