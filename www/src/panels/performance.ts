import { css, html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { base } from "../style/base";
import { fine, whole } from "./numbers";
import { Panel } from "./panel";

/** Steps a second, frame time and time per system. The player measures only while this is open. */
@customElement("hexfolk-performance")
export class PerformancePanel extends Panel {
  static override styles = [
    base,
    css`
      :host { display: grid; gap: 12px; }
      dl { display: grid; grid-template-columns: repeat(3, 1fr); gap: 6px; }
      dl div { display: flex; flex-direction: column-reverse; justify-content: end; }
      dl div { padding: 8px 10px; border-radius: 12px; background: var(--inset); }
      dd { font-size: 16px; font-weight: 600; }
      dt.note { font-size: 11px; }
      li { display: grid; grid-template-columns: 96px 1fr 52px; align-items: center; gap: 8px; }
      li { min-height: 22px; }
      li span:last-child { text-align: right; }
      .bar { height: 8px; min-width: 1px; border-radius: 3px; background: var(--data); }
    `,
  ];

  override connectedCallback(): void {
    super.connectedCallback();
    this.world.attempt((player) => player.setMetering(true));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.world.attempt((player) => player.setMetering(false));
  }

  protected override render(): TemplateResult | typeof nothing {
    const readings = this.world.player.readings();
    if (!readings) return nothing;
    const { playing, seek } = this.world.controls;
    const slowest = Math.max(...readings.systems.map((system) => system.microseconds)) || 1;
    const skipping = readings.picturesASecond < 0.9 * readings.framesASecond;
    const pictures = skipping
      ? ` There are ${whole(readings.picturesASecond)} pictures a second.`
      : "";
    const figure = (label: string, value: string): TemplateResult =>
      html`<div><dt class="note">${label}</dt><dd class="number">${value}</dd></div>`;
    return html`
      <dl>
        ${figure("steps/s", whole(readings.stepsASecond))}
        ${figure("frames/s", whole(readings.framesASecond))}
        ${figure("ms a frame", readings.frameMs.toFixed(1))}
      </dl>
      <p class="note number">${
        playing || seek
          ? `A frame steps for ${readings.steppingMs.toFixed(1)} ms and draws for ${readings.drawingMs.toFixed(1)} ms.${pictures}`
          : "Paused. Play to take new readings."
      }</p>
      <div class="spread"><h3>Time per system</h3><p class="note">µs a step</p></div>
      <ul>
        ${readings.systems.map(
          ({ name, microseconds }) => html`<li><span>${name}</span>
            <span class="bar" .style=${`width:${(100 * microseconds) / slowest}%`}></span>
            <span class="number">${fine(Math.round(microseconds * 10) / 10)}</span></li>`,
        )}
      </ul>`;
  }
}
