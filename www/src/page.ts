// Joins the page's one element to the address bar, through its public interface alone.

import type { HexFolkElement } from "../public/hexfolk";

/** Milliseconds between rewrites of the address. Browsers refuse much more than one a second. */
const REWRITE_EVERY = 1000;

/** After a quiet spell it waits only this long, so that a reload just after a change still has it. */
const REWRITE_AFTER = 100;

/** A link holds every command. If making it takes over this many milliseconds, it waits for a pause. */
const LONGEST_REWRITE = 12;

const element = document.querySelector("hex-folk") as HexFolkElement;

/** Whether the run that is opening came from the address, and so already has a history entry. */
let fromAddress = true;
/** The fragment as it was last written or heard of. The address changes a moment before `hashchange` says so. */
let known = location.hash;
let needsEntry = false;
let playing = false;
let seeking = false;
let rewriting = false;
let rewritten = Number.NEGATIVE_INFINITY;
/** Whether anything has changed since the last rewrite began. */
let changed = false;
/** What the last few rewrites took. One slow one may only have waited its turn. */
let costs: number[] = [];

function linkIn(address: string): string {
  const { hash, search } = new URL(address);
  return search + (hash || "#");
}

async function rewriteAddress(): Promise<void> {
  // Asking now would make every later script call wait for the seek to end.
  if (seeking || fromAddress) return;
  if (playing && costs.length === 3 && Math.min(...costs) > LONGEST_REWRITE) return;
  const [before, began] = [known, performance.now()];
  const link = await element.share({ play: playing, quick: playing }).finally(() => {
    rewritten = performance.now();
    costs = [...costs.slice(-2), rewritten - began];
  });
  const { hash } = new URL(link);
  if (location.hash !== before || fromAddress) return;
  history[needsEntry ? "pushState" : "replaceState"](null, "", location.pathname + hash);
  [known, needsEntry] = [location.hash, false];
}

function rewriteSoon(): void {
  changed = true;
  if (rewriting) return;
  rewriting = true;
  const wait = Math.max(REWRITE_AFTER, rewritten + REWRITE_EVERY - performance.now());
  setTimeout(async () => {
    changed = false;
    // A world that has stopped or outgrown a link cannot be shared, and says so itself.
    await Promise.allSettled([rewriteAddress()]);
    rewriting = false;
    if (changed) rewriteSoon();
  }, wait);
}

element.setAttribute("link", linkIn(location.href));
element.addEventListener("change", rewriteSoon);
for (const type of ["play", "pause"]) {
  element.addEventListener(type, () => {
    playing = type === "play";
  });
}
for (const type of ["seeking", "seeked"]) {
  element.addEventListener(type, () => {
    seeking = type === "seeking";
  });
}

// Another seed, scenario or file gets an entry of its own, so that Back returns to the run it ended.
element.addEventListener("ready", () => {
  costs = [];
  needsEntry = !fromAddress;
  fromAddress = false;
});

window.addEventListener("hashchange", ({ newURL }) => {
  [known, fromAddress] = [new URL(newURL).hash, true];
  element.load(linkIn(newURL)).catch(() => {
    // The element shows the cause and keeps its world.
    fromAddress = false;
  });
});
