import { css, html, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { Panel } from "../panels/panel";
import { core } from "../style/core";
import { sceneInWords } from "./description";
import { forwardKeys, KEY_HELP } from "./keys";
import { forwardPointers } from "./pointers";
import { forwardSurroundings } from "./surroundings";

/** Holds the player's canvas, and forwards to it what happens there. */
@customElement("hexfolk-map")
export class MapPanel extends Panel {
  static override styles = [
    core,
    css`
      :host, .map, canvas { position: absolute; inset: 0; }
      canvas { width: 100%; height: 100%; cursor: grab; touch-action: pan-y; user-select: none; }
      :host([standalone]) canvas, .painting canvas { touch-action: none; }
      .map:focus-visible { outline: none; }
      .map:focus-visible::after {
        content: "";
        position: absolute;
        inset: 0;
        border: 3px solid var(--data);
        pointer-events: none;
      }
      #keys { position: absolute; top: 64px; left: 50%; display: flex; flex-wrap: wrap; }
      #keys { justify-content: center; gap: 4px 12px; width: max-content; max-width: min(420px, 90%); }
      #keys { padding: 8px 14px; font-size: 12px; translate: -50%; pointer-events: none; }
      /* Where Enter acts. */
      .sights { position: absolute; width: 22px; height: 22px; border: 2px solid #fff; border-radius: 50%; }
      .sights { box-shadow: 0 0 0 1.5px #26332f, inset 0 0 0 1.5px #26332f; translate: -50% -50%; pointer-events: none; }
      kbd { padding: 1px 5px; border-radius: 5px; background: var(--inset); font: inherit; font-weight: 600; }
    `,
  ];

  @property({ attribute: false }) alt: string | null = null;
  @property({ attribute: false }) narrating = false;
  /** With no page round it to scroll, the map takes the wheel, every swipe and unclaimed keys. */
  @property({ type: Boolean }) standalone = false;

  /** Whether the focus came by keyboard, to someone who may not know the keys. */
  @state() private guiding = false;
  @state() private announced = "";
  private listening: AbortController | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.listening = new AbortController();
    const { signal } = this.listening;
    forwardSurroundings(this.world, this, signal);
    this.world.completion.then(() => {
      forwardPointers(this.world, () => this.standalone, signal);
      const announce = (words: string): void => {
        this.announced = words;
      };
      forwardKeys(this.world, this, () => this.standalone, announce, signal);
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.listening?.abort();
  }

  protected override updated(changed: PropertyValues<this>): void {
    const { pane } = this.world;
    const box = Object.entries(pane ?? {}).map(([side, px]) => `${side}:${px}px;`);
    this.style.cssText = pane
      ? `${box.join("")}border-radius:var(--pane-radius,16px);overflow:hidden`
      : "";
    // A figure with no map keeps a sliver of one, since that is what tells the player it is in view.
    this.inert = pane?.width === 1;
    if (changed.has("narrating")) this.world.player.setNarrating(this.narrating);
  }

  private guide({ type, target }: Event): void {
    this.guiding = type === "focus" && (target as Element).matches(":focus-visible");
  }

  protected override render(): TemplateResult {
    const { x, y } = this.world.shift;
    return html`
      <div class="map ${this.world.controls.tool === "inspect" ? "" : "painting"}" tabindex="0" role="application" aria-describedby="scene keys"
        aria-label=${this.alt ?? `Map of ${this.world.controls.title}`}
        @focus=${this.guide} @blur=${this.guide} @pointerdown=${this.guide}>${this.world.canvas}</div>
      <span class="sights" ?hidden=${!this.guiding} .style=${`left:calc(50% - ${x}px);top:calc(50% - ${y}px)`}></span>
      <p id="scene" class="unseen">${this.world.complete ? sceneInWords(this.world.summary) : ""}</p>
      <p class="unseen" aria-live="polite">${this.announced}</p>
      <p id="keys" class="card" ?hidden=${!this.guiding}>
        ${KEY_HELP.map(([keys, does]) => html`<span><kbd>${keys}</kbd> ${does} </span>`)}</p>`;
  }
}
