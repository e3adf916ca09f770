import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { keyOf, resume } from "../kept/keeper";
import { forget, type Kept, keptRuns } from "../kept/store";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { Form, formStyles } from "./form";

const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** The other runs that this browser has kept. */
@customElement("hexfolk-kept")
export class KeptRuns extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      li > div { min-width: 0; overflow-wrap: anywhere; }
      .link { min-height: 24px; color: var(--data); }
      .square { color: var(--muted); }
    `,
  ];

  @state() private runs: Kept[] = [];

  override connectedCallback(): void {
    super.connectedCallback();
    if (keyOf(this.world)) this.list();
  }

  private async list(): Promise<void> {
    this.runs = (await keptRuns()).filter(({ key }) => key !== keyOf(this.world));
  }

  private item(run: Kept): TemplateResult {
    const time = new Date(run.time);
    return html`<li class="spread">
      <div><button class="link" @click=${() => resume(this.world, run)}>${run.name}</button>
        <p class="note">${Number.isNaN(time.valueOf()) ? "" : WHEN.format(time)}</p></div>
      <button class="square" aria-label="Forget ${run.name}"
        @click=${() => this.apply("kept", () => forget(run).then(() => this.list()))}>${icon("bin", 17)}</button>
    </li>`;
  }

  protected override render(): TemplateResult | typeof nothing {
    if (this.runs.length === 0) return nothing;
    return html`<h3 class="part">Other runs kept in this browser</h3>
      <ul class="stack">${this.runs.map((run) => this.item(run))}</ul>${this.refusalIn("kept")}`;
  }
}
