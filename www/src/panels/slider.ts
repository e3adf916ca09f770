import { css, html, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { playOrPause } from "../map/keys";
import { axisOf } from "./axis";
import { Panel } from "./panel";

const KEYS: Record<string, ["nudge" | "stretch", number]> = {
  ArrowLeft: ["nudge", -1],
  ArrowDown: ["nudge", -1],
  ArrowRight: ["nudge", 1],
  ArrowUp: ["nudge", 1],
  PageDown: ["stretch", -1],
  PageUp: ["stretch", 1],
};

/** The real input lies unseen over whatever a slider draws, with a thumb of no width. */
export const sliderStyles = css`
  :host { position: relative; display: block; min-width: 0; }
  input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; }
  input { appearance: none; cursor: pointer; touch-action: pan-y; }
  input::-webkit-slider-thumb { appearance: none; width: 1px; height: 44px; }
  input::-moz-range-thumb { width: 1px; height: 44px; border: 0; }
  .thumb { position: absolute; border-radius: 50%; translate: -50% -50%; pointer-events: none; }
  input:focus-visible ~ .thumb { outline: 2px solid var(--data); outline-offset: 2px; }
`;

/**
 * Moves through the run, by the clock of the scale that is showing: a globe's passes over its visits.
 * It reaches a little past the furthest time, into a future not yet run.
 */
export abstract class TimeSlider extends Panel {
  /** Where the pointer holds the thumb, and the span, which must not grow under it meanwhile. */
  @state() private held: { time: number; span: number } | undefined;

  /** A figure's own stretch, unless the run has been taken outside it. */
  private get bounds(): [number, number] | undefined {
    const { span } = this.world.controls.time;
    return span && this.position >= span[0] && this.position <= span[1] ? span : undefined;
  }

  /** The last time on the slider: a whole number of stretches. */
  protected get span(): number {
    if (this.bounds) return this.bounds[1];
    const { horizon, sought } = this.world.controls.time;
    const { stretch } = axisOf(this.world.summary);
    const stretches = Math.floor((1.1 * Math.max(horizon, sought ?? 0)) / stretch) + 1;
    return this.held?.span ?? stretches * stretch;
  }

  protected get position(): number {
    const { now, sought } = this.world.controls.time;
    return this.held?.time ?? sought ?? now;
  }

  protected percent(time: number): string {
    const first = this.bounds?.[0] ?? 0;
    return `${(100 * (time - first)) / (this.span - first)}%`;
  }

  private drag({ target }: Event): void {
    this.held = { time: (target as HTMLInputElement).valueAsNumber, span: this.span };
    this.world.goToTime(this.held.time);
  }

  private letGo(): void {
    this.held = undefined;
  }

  private press(event: KeyboardEvent): void {
    if (event.key === "Escape") {
      this.world.attempt((player) => player.controls().seek && player.cancelSeek());
    }
    if (event.key === " ") {
      event.preventDefault();
      this.world.attempt(() => playOrPause(this.world));
    }
    const [unit, sign] = KEYS[event.key] ?? [];
    if (!unit || !sign) return;
    event.preventDefault();
    // Keys may come faster than the panels are refreshed.
    const { now, sought } = this.world.player.controls().time;
    this.world.goToTime((sought ?? now) + sign * axisOf(this.world.summary)[unit]);
  }

  protected slider(): TemplateResult {
    return html`
      <input type="range" aria-label="Timeline" aria-valuetext=${this.world.clock}
        min=${this.bounds?.[0] ?? 0} max=${this.span} .value=${live(String(this.position))} @input=${this.drag}
        @change=${this.letGo} @pointerup=${this.letGo} @keydown=${this.press}>
      <span class="thumb" .style=${`left:${this.percent(this.position)}`}></span>`;
  }
}
