import { css, html, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { Form, formStyles } from "../panels/form";
import "../panels/settings";
import { tabList, tabStyles } from "../panels/tabs";
import { base } from "../style/base";
import "./tree";

const ONE = "One by one";
const WHOLE = "Whole file";

/** The rule editor. */
@customElement("hexfolk-rules")
export class Rules extends Form {
  static override styles = [
    base,
    formStyles,
    tabStyles,
    css`
      hexfolk-settings { margin-bottom: 8px; padding-bottom: 12px; border-bottom: 1px solid var(--line); }
    `,
  ];

  @state() private tab = ONE;

  protected override willUpdate(): void {
    if (this.world.sought) this.tab = ONE;
  }

  private choose(name: string): void {
    this.apply("tab", async () => {
      if (name === WHOLE) await import("./whole");
      this.tab = name;
    });
  }

  protected override render(): TemplateResult {
    const { world, tab } = this;
    const content =
      tab === WHOLE
        ? html`<hexfolk-scenario-file .world=${world}></hexfolk-scenario-file>`
        : html`<hexfolk-rule-tree .world=${world}><hexfolk-settings .world=${world}></hexfolk-settings></hexfolk-rule-tree>`;
    return html`${this.refusalIn("tab")}${tabList([ONE, WHOLE], tab, (name) => this.choose(name), content)}`;
  }
}
