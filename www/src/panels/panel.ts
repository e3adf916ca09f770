import { Paced } from "./paced";

/**
 * A part that follows its world. It asks the player for its views as it renders, and renders only
 * while it is in the page, so a closed panel costs nothing.
 */
export abstract class Panel extends Paced {
  private readonly refresh = (): void => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    this.world.watchers.add(this.refresh);
    this.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.world.watchers.delete(this.refresh);
  }

  /** Tells the panel that holds this one. */
  protected tell(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
