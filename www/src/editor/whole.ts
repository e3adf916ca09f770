import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { supplied } from "../element/instance";
import type { World } from "../element/world";
import { offerFile } from "../panels/file";
import { Form, formStyles } from "../panels/form";
import { base } from "../style/base";
import "./code";
import { NEW_RUN, NOT_APPLIED } from "./rule";

/** As much as the engine reads. */
const LARGEST_FILE = 8 << 20;

/** Text that has not been applied outlasts the drawer. */
const drafts = new WeakMap<World, string>();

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
  private running: { edition: number; text: string; words: string[] } | undefined;

  private get scenario(): { text: string; words: string[] } {
    const { player } = this.world;
    const edition = player.edition();
    if (this.running?.edition !== edition) {
      const { title, description, ...rest } = JSON.parse(player.scenario());
      const text = JSON.stringify({ title, description, ...rest }, null, 2);
      this.running = { edition, text, words: player.words() };
    }
    return this.running;
  }

  private get text(): string {
    return drafts.get(this.world) ?? this.scenario.text;
  }

  private write(text: string): void {
    if (text === this.scenario.text) drafts.delete(this.world);
    else drafts.set(this.world, text);
    this.requestUpdate();
  }

  private readonly check = (text: string): Promise<string | undefined> =>
    supplied(this.world.instance, () => {
      const patch = this.world.player.patchTo(text);
      return patch && this.world.player.check(patch) ? NEW_RUN : undefined;
    });

  private submit(): void {
    this.apply("apply", () => {
      const patch = this.world.player.patchTo(this.text);
      if (patch) this.world.player.send(patch);
      drafts.delete(this.world);
      this.outcome = patch ? "Applied." : "That is the scenario that is running.";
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
      if (file) this.write((await file.text()).replaceAll("\r\n", "\n"));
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
        <button class="link" ?disabled=${!drafts.has(this.world)}
          @click=${() => this.write(this.scenario.text)}>Discard edits</button>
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
