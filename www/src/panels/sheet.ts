import { css, html, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import { Panel } from "./panel";

/** How far, in px, the grip must be pulled for that to count as more than a tap. */
const PULL = 24;

export const sheetStyles = css`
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
  }
  .grip { display: none; }
  @container (width < 720px) {
    :host { padding: 16px 0 0; border-radius: 20px 20px 0 0; }
    section { padding: 2px 16px 16px; }
    .grip { position: absolute; top: 0; z-index: 3; left: calc(50% - 50px); display: flex; }
    .grip { width: 100px; height: 24px; padding-bottom: 6px; touch-action: none; }
    .grip::before { content: ""; width: 36px; height: 4px; border-radius: 2px; }
    .grip::before { background: var(--losing); opacity: 0.6; }
  }
`;

/** A card that scrolls within its room. On a phone it rises from the bottom edge, by a grip. */
export abstract class Sheet extends Panel {
  /** Whether it has been pulled up. */
  @property({ type: Boolean, reflect: true }) tall = false;
  private grippedAt = 0;
  private pulled = false;

  constructor() {
    super();
    this.addEventListener("stranded", this.rescue);
  }

  protected abstract close(): void;

  /** Takes the focus that a control has lost. A click on the card must still leave the keys to the map. */
  private rescue(event: Event): void {
    const section = this.renderRoot.querySelector("section");
    if (!section) return;
    event.preventDefault();
    if (!section.hasAttribute("tabindex")) {
      section.tabIndex = -1;
      section.addEventListener("blur", () => section.removeAttribute("tabindex"), { once: true });
    }
    section.focus({ preventScroll: true });
  }

  private take(event: PointerEvent): void {
    (event.target as Element).setPointerCapture(event.pointerId);
    this.grippedAt = event.clientY;
  }

  private letGo({ clientY }: PointerEvent): void {
    const down = clientY - this.grippedAt;
    this.pulled = Math.abs(down) > PULL;
    if (down > PULL && !this.tall) this.close();
    else if (this.pulled) this.tall = down < 0;
  }

  /** A tap waits for its click, which would otherwise land on whatever had risen under the finger. */
  private tap({ detail }: MouseEvent): void {
    const byKeyboard = detail === 0;
    if (byKeyboard || !this.pulled) this.tall = !this.tall;
  }

  protected grip(): TemplateResult {
    return html`<button class="grip" aria-label="Enlarge" aria-expanded=${this.tall}
      @pointerdown=${this.take} @pointerup=${this.letGo} @click=${this.tap}></button>`;
  }
}
