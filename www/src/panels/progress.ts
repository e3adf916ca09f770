import { css, html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { base } from "../style/base";
import { whole } from "./numbers";
import { Panel } from "./panel";

const AWAITING = { globe: "Fetching the globe…", run: "Opening…", save: "Saving…" };

/** How far a long seek has got, and the way to stop it. */
@customElement("hexfolk-progress")
export class Progress extends Panel {
  static override styles = [
    base,
    css`
      .card { display: flex; align-items: center; gap: 12px; padding: 6px 6px 6px 16px; }
      /* A seek that ends sooner than this is never announced. */
      .card { animation: appear 180ms 200ms backwards; }
      .awaiting { padding: 12px 16px; }
      .track { width: 96px; height: 4px; border-radius: 2px; background: var(--line); }
      .done { height: 100%; border-radius: 2px; background: var(--data); transition: width 200ms; }
    `,
  ];

  protected override render(): TemplateResult | typeof nothing {
    const { seek, step } = this.world.controls;
    const awaiting = this.world.awaiting.at(-1);
    if (awaiting) return html`<p class="card awaiting" role="status">${AWAITING[awaiting]}</p>`;
    if (!seek) return nothing;
    const done = step < seek.to ? (step - seek.from) / (seek.to - seek.from) : 1;
    const percent = Math.floor(100 * done);
    return html`<div class="card">
      <p id="goal">${seek.blind ? "Running ahead to" : "Catching up to step"}
        <b class="number">${seek.blind ? this.world.player.date(seek.to) : whole(seek.to)}</b></p>
      <div class="track" role="progressbar" aria-labelledby="goal" aria-valuenow=${percent}>
        <div class="done" .style=${`width:${percent}%`}></div>
      </div>
      <button class="outlined" @click=${() => this.world.player.cancelSeek()}>${seek.blind ? "Cancel" : "Stop here"}</button>
    </div>`;
  }
}
