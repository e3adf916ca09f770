// A moment as text to paste elsewhere. Whatever came from a visitor stays text in it.

import { addressOf, linkTo } from "../element/addresses";

/** `true` stands for an attribute with no value, and anything empty for none. */
export type Attributes = Record<string, string | boolean | undefined>;

export const STILL = { width: 1280, height: 720 };

/** What an author sees for as long as the script has not run. */
const UNSCRIPTED =
  "A live figure. If it does not start, check that hexfolk.js is at its address, is served as " +
  "text/javascript and is allowed by this page's Content-Security-Policy.";

/** Safe between double quotes and between tags, and on one line. */
export function escaped(text: string): string {
  const named: Record<string, string> = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };
  return text.replace(/[&"<>\n\r]/g, (mark) => named[mark] ?? `&#${mark.charCodeAt(0)};`);
}

function given(attributes: Attributes): [string, string][] {
  const entries = Object.entries(attributes).filter(([, value]) => value);
  return entries.map(([name, value]) => [name, value === true ? "" : String(value)]);
}

export function tag(name: string, attributes: Attributes): string {
  const written = given(attributes).map(([key, it]) => (it ? `${key}="${escaped(it)}"` : key));
  return `<${[name, ...written].join(" ")}>`;
}

/** The two lines that embed a moment in any page. */
export function elementSnippet(fragment: string, attributes: Attributes): string {
  const { poster, alt } = attributes;
  const size = { width: String(STILL.width), height: String(STILL.height) };
  return (
    `${tag("script", { type: "module", src: addressOf("hexfolk.js") })}</script>` +
    `${tag("link", { rel: "stylesheet", href: addressOf("hexfolk.css") })}\n` +
    tag("hex-folk", { link: linkTo(fragment), ...attributes }) +
    (poster ? tag("img", { src: poster, alt, ...size }) : "") +
    `<small>${UNSCRIPTED}</small></hex-folk>`
  );
}

/** For a host that strips scripts. */
export function iframeSnippet(fragment: string, attributes: Attributes): string {
  const query = new URLSearchParams(given({ ...attributes, poster: undefined }));
  const src = addressOf(`embed.html?${query}#${fragment}`);
  const box = { width: "100%", height: attributes.show ? "560" : "420", frameborder: "0" };
  return `${tag("iframe", { src, title: attributes.alt, ...box, loading: "lazy" })}</iframe>`;
}

/** For a host that strips both: the still, which leads to the live moment. */
export function markdownSnippet(fragment: string, picture: string, alt: string): string {
  const literal = alt.replace(/[\\`*_[\]<>&~!]/g, "\\$&").replace(/\s+/g, " ");
  return `[![${literal}](${picture})](<${linkTo(fragment)}>)`;
}
