import { LitElement } from "lit";
import { property } from "lit/decorators.js";
import type { World } from "../element/world";

/**
 * A part of the page that shows a world. It asks the player for its views as it renders, and
 * renders only while it is in the page, so a closed panel costs nothing.
 */
export abstract class Panel extends LitElement {
  /** Never replaced: a new world gets new panels. */
  @property({ attribute: false }) world!: World;

  private readonly refresh = (): void => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    this.world.watchers.add(this.refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.world.watchers.delete(this.refresh);
  }

  protected override shouldUpdate(): boolean {
    return this.world.alive;
  }

  /** Tells the panel that holds this one. */
  protected tell(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
