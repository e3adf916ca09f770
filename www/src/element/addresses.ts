/** The absolute address of `hexfolk.js`, wherever the page that loaded it lives. */
export const scriptAddress: string = new URL(/* @vite-ignore */ "hexfolk.js", import.meta.url).href;

/** A link that opens on the Hexfolk page beside this script. */
export function linkTo(fragment: string): string {
  return new URL(`index.html#${fragment}`, scriptAddress).href;
}

/** The two lines that embed a link in any page. */
export function snippetFor(link: string, autoplay: boolean): string {
  const quote = (text: string): string =>
    `"${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;")}"`;
  return [
    `<script type="module" src=${quote(scriptAddress)}></script>`,
    `<hex-folk link=${quote(link)}${autoplay ? " autoplay" : ""}></hex-folk>`,
  ].join("\n");
}
