import { css } from "lit";

/** A card that scrolls within the room it is given, and on a phone rises from the bottom edge. */
export const sheet = css`
  :host {
    position: relative;
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    /* What scrolls stays clear of the round corners. */
    padding: 12px 0;
    border-radius: 16px;
    background: var(--panel);
    box-shadow: var(--shadow);
    animation: appear 180ms;
  }
  section {
    position: relative;
    flex: 1;
    min-height: 0;
    grid-auto-rows: max-content;
    padding: 4px 20px 8px;
    overflow: hidden auto;
    scrollbar-width: thin;
    scrollbar-color: var(--line) transparent;
  }
  @container (width < 720px) {
    :host { padding: 16px 0 0; border-radius: 20px 20px 0 0; }
    section { padding: 2px 16px 16px; }
  }
`;
