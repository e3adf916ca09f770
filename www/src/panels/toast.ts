import { css, html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import type { Toast } from "../element/toasts";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { Panel } from "./panel";

@customElement("hexfolk-toast")
export class ToastPanel extends Panel {
  static override styles = [
    base,
    css`
      :host { max-width: min(100%, 520px); }
      .card { display: flex; align-items: center; gap: 10px; padding: 9px 6px 9px 12px; }
      .card { animation: appear 180ms; }
      .badge { display: grid; flex: none; place-items: center; width: 34px; height: 34px; }
      .badge { border-radius: 50%; background: light-dark(#fdecb8, #4a4430); }
      .badge { color: light-dark(#8a5a00, #ffd675); }
      .words { min-width: 0; max-height: 40cqh; overflow: auto; overflow-wrap: anywhere; }
      .link { min-height: 24px; font-size: 12px; }
      .square { color: var(--muted); }
    `,
  ];

  private dismiss(toast: Toast): void {
    this.world.toasts.dismiss((other) => other === toast);
  }

  private card(toast: Toast): TemplateResult {
    const { kind, message, action } = toast;
    const calm = kind === "past" || kind === "offer";
    const act = (): void => {
      this.dismiss(toast);
      action?.run();
    };
    return html`<div class="card">
      <span class="badge">${icon(calm ? "past" : "alert")}</span>
      <div class="words">
        <p class=${message.includes("\n") ? "cause" : ""}>${calm ? html`<b>${message}</b>` : message}</p>
        ${action && html`<button class="link" @click=${act}>${action.label}</button>`}
      </div>
      <button class="square" aria-label="Dismiss" @click=${() => this.dismiss(toast)}>
        ${icon("close")}</button>
    </div>`;
  }

  protected override render(): TemplateResult {
    const toast = this.world.toasts.current;
    return html`<div role="alert">${toast ? this.card(toast) : nothing}</div>`;
  }
}
