import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import type { Toast } from "../element/toasts";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { toastCard } from "../style/toast";
import { Panel } from "./panel";

@customElement("hexfolk-toast")
export class ToastPanel extends Panel {
  static override styles = [base, toastCard];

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
      <span class="badge">${icon(kind === "return" ? "globe" : calm ? "past" : "alert")}</span>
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
