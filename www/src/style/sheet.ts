import { css } from "lit";

/** A card that scrolls within the room it is given, and on a phone rises from the bottom edge. */
export const sheet = css`
  :host { display: flex; flex-direction: column; }
  section {
    position: relative;
    flex: 1;
    min-height: 0;
    align-content: start;
    padding: 20px;
    overflow: hidden auto;
    scrollbar-width: thin;
    scrollbar-color: var(--line) transparent;
    animation: appear 180ms;
  }
  @container (width < 720px) {
    section.card { padding: 16px; border-radius: 20px 20px 0 0; }
  }
`;
