import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { base } from "../style/base";
import "./inspector";
import { Panel } from "./panel";

/** What an element's `show` asks for. */
export interface Showing {
  map: boolean;
  /** Tabs of the inspector, in lower case. An empty name stands for all of them. */
  tabs: string[];
  /** The titles of charts, in lower case, where an empty one stands for all. */
  charts: string[];
}

/** Reads `map, why, chart:Needs`. With no `show`, several subjects get their panels. */
export function showing(show: string | null, several: boolean): Showing {
  const parts = (show?.trim() || (several ? "map panels" : "map"))
    .toLowerCase()
    .split(",")
    .flatMap((part) => part.match(/chart:.*|\S+/g) ?? []);
  const isChart = (part: string): boolean => /^chart(s$|:)/.test(part);
  const tabs = parts.filter((part) => part !== "map" && !isChart(part));
  return {
    map: parts.includes("map"),
    tabs: tabs.map((tab) => (tab === "panels" ? "" : tab)),
    charts: parts.filter(isChart).map((part) => part.replace(/^chart(s|:)/, "").trim()),
  };
}

/** A figure's panels and charts, side by side. */
@customElement("hexfolk-exhibits")
export class Exhibits extends Panel {
  static override styles = [
    base,
    css`
      :host { display: flex; gap: 1px; overflow: auto hidden; background: var(--line); }
      :host { scroll-snap-type: x proximity; scrollbar-width: thin; --in-app-only: none; }
      /* Where some are out of sight, the edge of the next one shows. */
      :host > * { flex: 1 0 min(280px, 44%); min-width: 0; min-height: 0; }
      @container (width < 450px) { :host > * { flex-basis: 85%; } }
      :host > * { background: var(--panel); scroll-snap-align: start; }
      hexfolk-inspector { padding: 8px 0 0; border-radius: 0; box-shadow: none; animation: none; }
      section { padding: 12px 16px; overflow: hidden auto; }
      p { display: grid; place-items: center; padding: 20px; color: var(--muted); }
    `,
  ];

  @property({ attribute: false }) showing!: Showing;

  private panels(): unknown {
    const { world } = this;
    const subjects = [...(world.controls.selected ? [undefined] : []), ...world.company];
    if (subjects.length === 0) return html`<p>Nobody is selected.</p>`;
    return repeat(
      subjects,
      (subject) => `${world.runs} ${subject}`,
      (subject) => html`<hexfolk-inspector figure .world=${world} .subject=${subject}
        .only=${this.showing.tabs.filter(Boolean)}></hexfolk-inspector>`,
    );
  }

  protected override willUpdate(): void {
    if (this.showing.charts.length > 0 && !customElements.get("hexfolk-charts")) {
      this.world.attempt(() => import("./charts").then(() => this.requestUpdate()));
    }
  }

  protected override render(): TemplateResult {
    const { tabs, charts } = this.showing;
    return html`${tabs.length > 0 ? this.panels() : nothing}
      ${
        charts.length > 0
          ? html`<section aria-label="Charts" tabindex="0">
            ${customElements.get("hexfolk-charts") && html`<hexfolk-charts .world=${this.world} .only=${charts.filter(Boolean)}></hexfolk-charts>`}</section>`
          : nothing
      }`;
  }
}
