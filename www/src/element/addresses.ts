/** The folder of `hexfolk.js`, unless a bundler has made that a part of some other script. */
let home: URL | undefined;

export function noteScript(address: string): void {
  if (new URL(address).pathname.endsWith("/hexfolk.js")) home = new URL(".", address);
}

/** The folder that Hexfolk's own pages are served from, if that is known. */
export function site(): URL | undefined {
  const named = document.querySelector<HTMLMetaElement>('meta[name="hexfolk-site"]')?.content;
  return named ? new URL(named.replace(/\/?$/, "/"), document.baseURI) : home;
}

/** A script from another origin cannot start one, and an exported page has none to start. */
export function canStartWorker(address: string): boolean {
  return address !== "" && site()?.origin === location.origin;
}

/** The absolute address of one of Hexfolk's files. */
export function addressOf(file: string): string {
  return new URL(file, site() ?? document.baseURI).href;
}

/** A link that opens on the Hexfolk page. */
export function linkTo(fragment: string): string {
  return addressOf(`index.html#${fragment}`);
}
