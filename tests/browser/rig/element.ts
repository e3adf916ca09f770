import type { HexFolkElement as HexFolk, Status } from "../../../www/public/hexfolk";

/** What a page of Playwright's and one of Puppeteer's have in common. */
export interface Tab {
  goto(address: string): Promise<unknown>;
  evaluate(script: string): Promise<unknown>;
}

/** Runs a function in the page, on its first element. Values cross as JSON. */
export function script<T, Values extends unknown[]>(
  tab: Tab,
  action: (element: HexFolk, ...values: Values) => T,
  ...values: Values
): Promise<Awaited<T>> {
  const call = `(${action})(document.querySelector("hex-folk"), ...${JSON.stringify(values)})`;
  return tab.evaluate(call) as Promise<Awaited<T>>;
}

export function status(tab: Tab): Promise<Status> {
  return script(tab, (element) => element.status());
}

export function evaluate(tab: Tab, formula: string): Promise<number> {
  return script(tab, (element, text) => element.evaluate(text), formula);
}

export function share(tab: Tab): Promise<string> {
  return script(tab, (element) => element.share());
}

/** Loads an address afresh, and waits for its opening step. */
export async function visit(tab: Tab, address: string): Promise<Status> {
  await tab.goto("about:blank");
  await tab.goto(address);
  return status(tab);
}

/** One `name=value` part of a link. */
export function partOf(link: string, name: string): string | null {
  return new URLSearchParams(link.slice(link.indexOf("#") + 1)).get(name);
}

export function withPart(link: string, name: string, value: string): string {
  return link.replace(new RegExp(`([#&]${name}=)[^&]*`), `$1${value}`);
}
