import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { Alarm, Herald } from "../../wasm/world/types";
import { Panel } from "../panels/panel";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { toastCard } from "../style/toast";

/** Calls out the God's warnings while its panel is closed. */
@customElement("hexfolk-herald")
export class HeraldPanel extends Panel {
  static override styles = [
    base,
    toastCard,
    css`
      .words p { max-height: 84px; }
    `,
  ];

  /** Whether the panel is showing the same. */
  @property({ type: Boolean }) quiet = false;

  private open(cry: Alarm | undefined): void {
    this.world.attempt((player) => (cry ? player.godExplain(cry.key) : player.godDismiss()));
    this.tell("choose", "god");
  }

  private card(
    words: unknown,
    link: string,
    follow: () => void,
    end?: TemplateResult,
  ): TemplateResult {
    return html`<div class="card">
      <span class="badge">${icon("god")}</span>
      <div class="words">
        <p>${words}</p>
        <span class="note">The God ·</span>
        <button class="link" @click=${follow}>${link}</button>
      </div>
      ${end}
    </div>`;
  }

  private speech({ cry, remark }: Herald): TemplateResult {
    const dismiss = html`<button class="square" aria-label="Dismiss the God"
      @click=${() => this.world.attempt((player) => player.godDismiss())}>${icon("close")}</button>`;
    const words = cry ? html`<b>${cry.headline}</b>` : remark;
    return this.card(words, cry ? "Ask why" : "Reply", () => this.open(cry), dismiss);
  }

  /** It has paused the run, so it stays until it is answered. */
  private proposal(): TemplateResult {
    return this.card("A proposal awaits your answer.", "See it", () => this.tell("choose", "god"));
  }

  protected override render(): TemplateResult {
    const herald = this.world.watched ? this.world.player.godHerald() : undefined;
    const speaks = herald && !this.quiet && (herald.cry ?? herald.remark);
    const proposes = herald?.proposing && !this.quiet;
    // Not atomic and additions only, so that a screen reader is not told of each hour's passing.
    return html`<div aria-live="polite" aria-relevant="additions">
      ${keyed(!!speaks, speaks ? this.speech(herald) : proposes ? this.proposal() : nothing)}</div>`;
  }
}
