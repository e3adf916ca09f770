// A keyboard user must not lose her place when a control is moved, disabled or removed.

import type { World } from "../element/world";

function focusedIn(root: DocumentOrShadowRoot | null): Element | undefined {
  const active = root?.activeElement ?? undefined;
  return (active && focusedIn(active.shadowRoot)) ?? active;
}

/** Renders a part, and then sees that the keyboard's focus is still somewhere near where it was. */
export function keepingFocus(part: HTMLElement, world: World, render: () => void): void {
  const had = focusedIn(part.shadowRoot);
  const guided = had instanceof HTMLElement && had.matches(":focus-visible");
  render();
  if (!guided) return;
  if (had.isConnected && !had.matches(":disabled")) {
    if (document.activeElement === document.body) had.focus({ preventScroll: true });
  } else if ([had, document.body].includes(focusedIn(document) as HTMLElement)) {
    // A card that holds the part may take the focus, and cancel this.
    const rising = { bubbles: true, composed: true, cancelable: true };
    if (part.dispatchEvent(new Event("stranded", rising))) world.focusMap();
  }
}
