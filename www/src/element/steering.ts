import { ScriptedElement } from "./scripted";

/** As in `#tribe:step=3600`. */
const ADDRESSED = /^#([^:=&]+):(.*)$/s;

/** The id of the element that a link or a button names, and the parts of a link that it holds. */
function directionsOf(control: Element): [id: string, parts: string] {
  const written = control.getAttribute("href") ?? control.getAttribute("value") ?? "";
  const [, id = control.getAttribute("aria-controls") ?? "", parts = written] =
    ADDRESSED.exec(written) ?? [];
  return [id, parts];
}

/** Lets a plain link or button anywhere on the page steer an element. */
export function steerByClick(event: MouseEvent): void {
  const control = event.target instanceof Element && event.target.closest("a[href], button[value]");
  if (!control || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey)
    return;
  const [id, parts] = directionsOf(control);
  const figure = id ? document.getElementById(id) : null;
  if (!(figure instanceof ScriptedElement)) return;
  event.preventDefault();
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  figure.scrollIntoView({ block: "nearest", behavior: calm ? "instant" : "smooth" });
  // The element shows a refusal, and fires it.
  figure.steer(parts).catch(() => undefined);
}
