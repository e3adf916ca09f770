import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import { base } from "../style/base";
import { icon } from "../style/icons";
import type { DrawerName } from "./drawer";
import { Panel } from "./panel";

/** The tools. All but Inspect open a drawer. */
@customElement("hexfolk-rail")
export class Rail extends Panel {
  static override styles = [
    base,
    css`
      .card { display: flex; flex-direction: column; gap: 2px; width: 72px; padding: 4px; }
      button { flex: none; flex-direction: column; gap: 3px; height: 50px; border-radius: 12px; }
      span { color: var(--muted); font-size: 10px; letter-spacing: -0.1px; }
      button[aria-pressed="true"] { background: var(--accent-wash); color: var(--accent); }
      button[aria-pressed="true"] span { color: inherit; }
      .troubled { position: relative; }
      .troubled::after { content: ""; position: absolute; top: 5px; right: 12px; }
      .troubled::after { width: 8px; height: 8px; border-radius: 50%; background: #e69f00; }
      hr { width: 32px; margin: 4px auto; border: 0; border-top: 1px solid var(--line); }
      @media (hover: hover) { button[aria-pressed="false"]:hover { background: var(--inset); } }
      /* The tools share whatever height lies between the top bar and the transport. */
      @container (width >= 720px) {
        .card { gap: 0; max-height: calc(100cqh - 164px); overflow: hidden auto; }
        button { flex: 0 1 auto; gap: 2px; height: 52px; min-height: 28px; }
      }
      @container (width >= 720px) and (height >= 890px) { .card { max-height: calc(100cqh - 250px); } }
      @container (height < 1000px) { hr { margin: 1px auto; } }
      @container (width >= 720px) and (height < 800px) { button { gap: 0; } svg { height: 18px; } span { line-height: 1.2; } }
      @container (width >= 720px) and (height < 652px) { button { position: relative; } }
      @container (width >= 720px) and (height < 652px) { span { position: absolute; clip-path: inset(50%); } }
      @container (width < 720px) {
        .card { display: grid; grid-template-columns: repeat(auto-fill, minmax(66px, 1fr)); width: auto; padding: 0; box-shadow: none; }
        button { height: 56px; }
        hr { display: none; }
      }
    `,
  ];

  @property({ attribute: false }) drawer: DrawerName | undefined;

  override focus(): void {
    this.renderRoot.querySelector<HTMLElement>('[aria-pressed="true"]')?.focus();
  }

  private button(drawer: DrawerName | undefined, label: string): TemplateResult {
    const pressed = this.drawer === drawer;
    const troubled =
      drawer === "god" && this.world.watched && this.world.player.godHerald().troubled;
    return html`<button title=${label} aria-pressed=${pressed} class=${troubled ? "troubled" : ""}
      @click=${() => this.tell("choose", pressed ? undefined : drawer)}>
      ${icon(drawer ?? "inspect")}<span>${label}</span></button>`;
  }

  protected override render(): TemplateResult {
    return html`<div class="card" role="group" aria-label="Tools">
      ${this.button(undefined, "Inspect")}
      ${this.button("paint", "Paint")}
      ${this.button("place", "Place")}
      ${this.world.builds ? this.button("build", "Build") : nothing}
      ${this.button("god", "God")}
      <hr>
      ${this.button("overlays", "Overlays")}
      ${this.button("rules", "Rules")}
      ${this.button("charts", "Charts")}
      ${this.button("chronicle", "Chronicle")}
      ${this.button("branches", "Branches")}
      ${this.button("luck", "Luck")}
      <hr>
      ${this.button("stops", "Stops")}
      ${this.button("formula", "Formula")}
      ${this.button("performance", "Performance")}
    </div>`;
  }
}
