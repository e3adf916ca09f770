import { css, html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import type { Offshoot } from "../../wasm/world/types";
import { base, pressed } from "../style/base";
import { icon } from "../style/icons";
import { compareWith } from "./compare";
import { Form, formStyles } from "./form";
import "./kept";

/** The run's other timelines, and the ways to make one. */
@customElement("hexfolk-branches")
export class Branches extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      ul.stack > li { gap: 4px; padding: 6px 12px 12px; border-radius: 12px; background: var(--inset); }
      li .spread > .note { margin-right: auto; }
      li .outlined { background: var(--panel); }
      li .outlined[aria-pressed="true"] { ${pressed} }
      .differences { margin-bottom: 6px; font-size: 12px; overflow-wrap: anywhere; }
      .differences span, .square { color: var(--muted); }
      .square { margin-right: -8px; }
    `,
  ];

  private differences({ id, with: has, without }: Offshoot): TemplateResult {
    const line = (lead: string, [step, words]: [number, string], branch?: number): TemplateResult =>
      html`<p><b>${lead}</b> ${words} <span>(${this.world.player.date(step, branch)})</span></p>`;
    return html`<div class="differences">
      ${has.map((change) => line("With:", change, id))}${without.map((change) => line("Without:", change))}
      ${has.length + without.length === 0 ? html`<span>No different from this one.</span>` : nothing}
    </div>`;
  }

  private branch(branch: Offshoot): TemplateResult {
    const { world } = this;
    const { player, controls } = world;
    const { id, horizon } = branch;
    const beside = controls.beside === id;
    const act = (action: () => unknown) => () => this.apply("branch", action);
    return html`<li class="stack">
      <div class="spread"><h3>Branch ${id}</h3><p class="note">${beside ? "beside this one" : `to ${player.date(horizon, id)}`}</p>
        <button class="square" aria-label="Delete branch ${id}"
          @click=${act(() => player.forgetBranch(id))}>${icon("bin", 17)}</button></div>
      ${this.differences(branch)}
      <div class="spread">
        <button class="outlined" aria-label="Side by side with branch ${id}" aria-pressed=${beside}
          @click=${act(() => (beside ? player.stopComparing() : compareWith(world, id)))}>Side by side</button>
        <button class="outlined" aria-label="Switch to branch ${id}"
          @click=${act(() => player.switchTo(id))}>Switch to it</button>
      </div>
    </li>`;
  }

  protected override render(): TemplateResult {
    const { world } = this;
    const { player, controls } = world;
    return html`
      <p>This is <b>branch ${controls.branch}</b>. Change anything in the past, and the old future is kept here.</p>
      <div class="spread">
        <button class="outlined" title="Keeps this branch as it is, and plays it beside the one that you change"
          @click=${() => this.apply("branch", () => compareWith(world, player.keepBranch()))}>Split in two</button>
        <button class="outlined" title="From the start, with the same seed and the rules as they stand"
          @click=${() => this.apply("branch", () => player.runAgain())}>Run again</button>
      </div>
      ${this.refusalIn("branch")}
      <ul class="stack" aria-label="Other branches">${player.branches().others.map((other) => this.branch(other))}</ul>
      <hexfolk-kept .world=${world}></hexfolk-kept>`;
  }
}
