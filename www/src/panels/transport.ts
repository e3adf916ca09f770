import { css, html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { whole } from "./numbers";
import { Panel } from "./panel";
import { playButton } from "./play";
import "./scrubber";
import { seasonInWords, skyIcon } from "./season";

const SPEEDS = [0.25, 1, 4, 16, Number.POSITIVE_INFINITY];

function speedName(speed: number): string {
  if (speed === 0.25) return "¼×";
  return Number.isFinite(speed) ? `${speed}×` : "Max";
}

/** Play, step, speed, the clock and the scrubber. */
@customElement("hexfolk-transport")
export class Transport extends Panel {
  static override styles = [
    base,
    css`
      section { display: flex; align-items: center; height: 68px; padding: 0 20px 0 12px; gap: 5px; }
      .segments { margin: 0 12px 0 8px; font-size: 12px; }
      .sky { display: flex; margin-right: 4px; color: light-dark(#c98a06, #ffd675); }
      .clock { flex: none; min-width: 124px; white-space: nowrap; }
      .clock b { display: block; font-size: 16px; line-height: 1.25; }
      /* Room for the longest words, so that the timeline does not shift with the weather. */
      .clock:has(.season) { min-width: 212px; }
      .season + .step::before { content: "· "; }
      hexfolk-scrubber { flex: 1; margin-left: 8px; }
      .cycle { display: none; flex: none; width: 44px; height: 36px; border-radius: 18px; }
      .cycle { background: var(--inset); font-weight: 600; }

      @container (width < 900px) {
        .segments, .sky { display: none; }
        .cycle { display: inline-flex; margin-left: 10px; }
      }
      @container (width < 720px) {
        section.card { height: 52px; padding: 0 8px 0 4px; border-radius: 26px; }
        .square, .step { display: none; }
        .season { display: block; font-size: 11px; line-height: 1.2; }
        .clock, .clock:has(.season) { min-width: 92px; margin-left: 4px; }
        .clock b { font-size: 13px; }
      }
    `,
  ];

  private setSpeed(speed: number): void {
    this.world.player.setSpeed(Number.isFinite(speed) ? String(speed) : "max");
  }

  protected override render(): TemplateResult {
    const { world } = this;
    const {
      player,
      summary: { village },
    } = world;
    const { speed, time, visit } = world.controls;
    const season = village && seasonInWords(village);
    const faster = SPEEDS.find((other) => other > speed) ?? Math.min(...SPEEDS);
    return html`<section class="card" aria-label="Time">
      <button class="square" aria-label="Step back" title="Step back (,)"
        @click=${() => player.stepBy(-1)}>${icon("back")}</button>
      ${playButton(world)}
      <button class="square" aria-label="Step forward" title="Step forward (.)"
        @click=${() => player.stepBy(1)}>${icon("forward")}</button>
      <div class="segments" role="group" aria-label="Speed">
        ${SPEEDS.map(
          (other) => html`<button aria-pressed=${other === speed}
            @click=${() => this.setSpeed(other)}>${speedName(other)}</button>`,
        )}
      </div>
      ${village && html`<span class="sky">${icon(skyIcon(village))}</span>`}
      <p class="clock number"><b>${world.clock}</b>
        ${season && html`<span class="note season">${season}</span>`}
        <span class="note step">${village ? "Step" : "Turn"} ${whole(time.now)}</span></p>
      ${keyed(visit, html`<hexfolk-scrubber .world=${world}></hexfolk-scrubber>`)}
      <button class="cycle" aria-label="Speed: ${speedName(speed)}"
        @click=${() => this.setSpeed(faster)}>${speedName(speed)}</button>
    </section>`;
  }
}
