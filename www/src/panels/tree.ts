import { css, html, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { Row, Section } from "../../wasm/world/types";
import { base } from "../style/base";
import { Paced } from "./paced";

/** A family, with each generation hanging from the one above. Any member can be selected. */
@customElement("hexfolk-tree")
export class Tree extends Paced {
  static override styles = [
    base,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); justify-items: center; }
      h3.note { margin-bottom: 4px; font-weight: 400; }
      ul + h3::before { content: ""; display: block; width: 2px; height: 14px; margin: 0 auto 2px; }
      ul + h3::before { background: var(--losing); }
      ul { display: flex; flex-wrap: wrap; justify-content: center; gap: 6px; padding: 5px; }
      ul { border: 2px solid var(--line); border-radius: 16px; }
      button { flex-direction: column; gap: 0; min-width: 84px; min-height: 44px; padding: 4px 8px; }
      button { background: var(--inset); }
      .unborn { display: grid; padding: 4px 8px; border: 1.5px dashed var(--losing); }
      .unborn { place-content: center; border-radius: 10px; text-align: center; }
      button:hover b { color: var(--data); }
      [aria-current="true"] { background: var(--accent-wash); box-shadow: inset 0 0 0 1.5px var(--accent); }
    `,
  ];

  @property({ attribute: false }) generations: Section[] = [];

  private member({ label, text, link }: Row): TemplateResult {
    const { world } = this;
    if (!link)
      return html`<li class="unborn"><b>${label}</b> <span class="note">${text}</span></li>`;
    return html`<li><button aria-current=${link === world.controls.selected}
      @click=${() => world.attempt((player) => player.select(link))}>
      <b>${label}</b> <span class="note">${text}</span></button></li>`;
  }

  protected override render(): TemplateResult[] {
    return this.generations.map(
      ({ heading, rows }) => html`<h3 class="note">${heading}</h3>
        <ul aria-label=${heading}>${rows.map((row) => this.member(row))}</ul>`,
    );
  }
}
