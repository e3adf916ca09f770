import type { LitElement } from "lit";
import { property, state } from "lit/decorators.js";
import { Form } from "../panels/form";
import { partDraftsOf } from "./drafts";

/** A part of the rules that opens an editor. What is typed there is kept until it is applied or cancelled. */
export abstract class EditablePart<Draft extends { text: string }> extends Form {
  @property() path = "";
  /** What is in the editor, while that is open. */
  @state() protected draft: Draft | undefined;
  protected words: string[] = [];

  override connectedCallback(): void {
    super.connectedCallback();
    const kept = partDraftsOf(this.world).get(this.path);
    if (kept) this.apply("part", () => this.show(kept as Draft));
  }

  private async show(draft: Draft): Promise<void> {
    await import("./code");
    [this.words, this.draft] = [this.world.player.words(), draft];
  }

  protected open(draft: Draft): void {
    this.apply("part", async () => {
      await this.show(draft);
      await this.updateComplete;
      await this.renderRoot.querySelector<LitElement>("hexfolk-code")?.updateComplete;
      this.scrollIntoView({ block: "nearest" });
      this.renderRoot.querySelector<HTMLElement>("input, hexfolk-code")?.focus();
    });
  }

  protected change(changes: Partial<Draft>): void {
    if (!this.draft) return;
    this.draft = { ...this.draft, ...changes };
    partDraftsOf(this.world).set(this.path, this.draft);
    this.apply("editor", () => undefined);
  }

  protected async close(): Promise<void> {
    this.draft = undefined;
    partDraftsOf(this.world).delete(this.path);
    await this.apply("part", () => this.updateComplete);
    this.renderRoot.querySelector("button")?.focus();
  }
}
