import { css, html, type TemplateResult } from "lit";
import { customElement, query } from "lit/decorators.js";
import { fromSource } from "../element/request";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { offerSave } from "./file";
import { Panel } from "./panel";

/** The ways to another run of one's own: a typed seed, the dice, or a file. */
@customElement("hexfolk-seed")
export class SeedPicker extends Panel {
  static override styles = [
    base,
    css`
      :host, form, label { display: flex; align-items: center; }
      form { margin-right: 4px; }
      form { flex: 1; padding-left: 12px; border-radius: 10px; background: var(--inset); }
      label { flex: 1; color: var(--muted); }
      label input { flex: 1; width: 108px; height: 32px; padding: 0 0 0 6px; border: 0; }
      label input { border-radius: 8px; background: none; color: var(--text); font-weight: 600; }
      label input { text-overflow: ellipsis; }
      @container (720px <= width < 900px) { label input { width: 64px; } }
    `,
  ];

  @query("[name=seed]") private seed!: HTMLInputElement;
  @query("[type=file]") private picker!: HTMLInputElement;

  private reseed(seed: string): void {
    this.world.open(async () => ({ reseed: seed }));
  }

  private submit(event: Event): void {
    event.preventDefault();
    this.reseed(this.seed.value.trim());
  }

  /** Once it is left, the field never names a seed that is not running. */
  private revert(): void {
    if (this.world.alive) this.seed.value = this.world.controls.seed;
  }

  private openFile(): void {
    const chosen = this.picker.files?.[0];
    // Cleared so that choosing the same file again, after mending it, counts as a change.
    this.picker.value = "";
    if (chosen) this.world.open(() => fromSource(chosen));
  }

  protected override render(): TemplateResult {
    return html`
      <form @submit=${this.submit}>
        <label>Seed <input name="seed" .value=${this.world.controls.seed} autocomplete="off"
          autocapitalize="off" spellcheck="false" enterkeyhint="go" @blur=${this.revert}></label>
        <button type="button" class="square" aria-label="New seed" title="New seed"
          @click=${() => this.reseed(this.world.player.freshSeed())}>${icon("dice", 18)}</button>
      </form>
      <button class="square" aria-label="Open a file" title="Open a save, a link file or a scenario file"
        @click=${() => this.picker.click()}>${icon("file", 18)}</button>
      <button class="square" aria-label="Save" title="Save this run as a file"
        @click=${() => offerSave(this.world)}>${icon("save", 18)}</button>
      <input type="file" hidden @change=${this.openFile}>`;
  }
}
