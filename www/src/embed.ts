// Makes an iframe's one element from its address: attributes in the query, a link in the fragment.

import type { HexFolkElement } from "../public/hexfolk";

/** `src` and `poster` are left out, so that an address cannot make this page fetch from elsewhere. */
const ATTRIBUTES =
  "scenario seed step set select overlay show until loop autoplay speed controls dials theme alt";

const element = document.querySelector("hex-folk") as HexFolkElement;

for (const [name, value] of new URLSearchParams(location.search)) {
  if (!ATTRIBUTES.split(" ").includes(name)) continue;
  const earlier = name === "set" ? element.getAttribute(name) : null;
  element.setAttribute(name, earlier ? `${earlier}\n${value}` : value);
}
if (location.hash) element.setAttribute("link", location.hash);

// The element shows a refusal itself.
window.addEventListener("hashchange", () => element.steer(location.hash).catch(() => undefined));
