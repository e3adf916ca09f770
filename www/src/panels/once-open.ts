import { type ChildPart, nothing } from "lit";
import { AsyncDirective, directive } from "lit/async-directive.js";

class OnceOpen extends AsyncDirective {
  private contents: (() => unknown) | undefined;
  private opened = false;

  override update(part: ChildPart, [contents]: [() => unknown]): unknown {
    if (!this.contents) {
      const open = (): void => {
        this.opened = true;
        this.setValue(this.contents?.());
      };
      part.parentNode.addEventListener("toggle", open, { once: true });
    }
    this.contents = contents;
    return this.render(contents);
  }

  render(contents: () => unknown): unknown {
    return this.opened ? contents() : nothing;
  }
}

/** The contents of a closed `details`, which cost nothing until it is first opened. */
export const onceOpen = directive(OnceOpen);
