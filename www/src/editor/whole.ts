import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { supplied } from "../element/instance";
import { offerFile } from "../panels/file";
import { Form, formStyles } from "../panels/form";
import { base } from "../style/base";
import "./code";
import { type Draft, draftsOf } from "./drafts";
import { NEW_RUN, NOT_APPLIED } from "./rule";

/** As much as the engine reads. */
const LARGEST_FILE = 8 << 20;

/** The whole scenario as a file: to edit, to apply to this run, or to start another from. */
@customElement("hexfolk-scenario-file")
export class ScenarioFile extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      hexfolk-code { --tallest: max(140px, 100cqh - 470px); }
      .link { min-height: 24px; }
      .link:disabled { color: var(--muted); text-decoration: none; }
      @container (width < 720px) { hexfolk-code { --tallest: calc(26cqh + var(--raised-by, 0px)); } }
    `,
  ];

  @state() private outcome = "";
  @query("[type=file]") private picker!: HTMLInputElement;
  private running: { edition: number; json: string; text: string; words: string[] } | undefined;

  private get scenario(): { json: string; text: string; words: string[] } {
    const { player } = this.world;
    const edition = player.edition();
    if (this.running?.edition !== edition) {
      const json = player.scenario();
      const { title, description, ...rest } = JSON.parse(json);
      const text = JSON.stringify({ title, description, ...rest }, null, 2);
      this.running = { edition, json, text, words: player.words() };
    }
    return this.running;
  }

  private get draft(): Draft | undefined {
    return draftsOf(this.world).get(this.world.controls.scale);
  }

  private get text(): string {
    return this.draft?.text ?? this.scenario.text;
  }

  private write(text: string): void {
    const { world, scenario } = this;
    const from = this.draft?.from ?? scenario.json;
    if (text === scenario.text) draftsOf(world).delete(world.controls.scale);
    else draftsOf(world).set(world.controls.scale, { text, from });
    this.requestUpdate();
  }

  private discard(): void {
    this.write(this.scenario.text);
  }

  private patchFor(text: string): string | undefined {
    return this.world.player.patchBetween(this.draft?.from ?? this.scenario.json, text);
  }

  private readonly check = (text: string): Promise<string | undefined> =>
    supplied(this.world.instance, () => {
      const patch = this.patchFor(text);
      return patch && this.world.player.check(patch) ? NEW_RUN : undefined;
    });

  private submit(): void {
    const { scale } = this.world.controls;
    this.apply("apply", () => {
      // It may have waited for a visit to begin.
      if (this.world.player.controls().scale !== scale) return;
      const patch = this.patchFor(this.text);
      if (patch) this.world.player.send(patch);
      draftsOf(this.world).delete(scale);
      this.outcome = patch ? "Applied." : "There are no edits to apply.";
    });
  }

  private startAnew(): void {
    const opening = { seed: this.world.controls.seed, play: true };
    const file = new TextEncoder().encode(this.text);
    this.world.open(async () => ({ opening, file }));
  }

  private read(): void {
    const file = this.picker.files?.[0];
    this.picker.value = "";
    this.apply("read", async () => {
      if (file && file.size > LARGEST_FILE)
        throw new Error(`${file.name} is too large for a scenario.`);
      if (!file) return;
      const text = (await file.text()).replaceAll("\r\n", "\n");
      this.discard();
      this.write(text);
    });
  }

  protected override render(): TemplateResult {
    const edit = ({ detail }: CustomEvent<string>): void => {
      if (detail !== this.text) this.outcome = "";
      this.write(detail);
      this.apply("apply", () => undefined);
    };
    const save = (): void => offerFile("scenario.json", `${this.text}\n`, "application/json");
    return html`
      <div class="spread">
        <button class="link" @click=${() => this.picker.click()}>Read a file</button>
        <button class="link" @click=${save}>Download</button>
        <button class="link" ?disabled=${!this.draft}
          @click=${this.discard}>Discard edits</button>
        <input type="file" hidden accept=".json,application/json" @change=${this.read}>
      </div>
      ${this.refusalIn("read")}
      <hexfolk-code .world=${this.world} label="Scenario file" .text=${this.text} .words=${this.scenario.words} .check=${this.check}
        @edit=${edit} @apply=${this.submit}></hexfolk-code>
      ${this.refused("apply") ? NOT_APPLIED : nothing}
      ${this.outcome ? html`<p class="note" role="status">${this.outcome}</p>` : nothing}
      <div class="spread">
        <button class="outlined" title="Ctrl+Enter" @click=${this.submit}>Apply to this run</button>
        <button class="outlined" @click=${this.startAnew}>Start a new run</button>
      </div>`;
  }
}
