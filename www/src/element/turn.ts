// Long work shares one queue, so that no frame gets a slice of each kind.

import { afterFrame, breathe } from "./breath";

/** So many milliseconds into a frame, a slice would make the next one late. */
const LATE = 30;

/** A frame that began longer ago than this says nothing of the present. */
const STALE = 120;

/** Each frame that is waited for adds this much, so that work goes on where every frame is long. */
const IMPATIENCE = 10;

let latest = Promise.resolve();
let frameBegan = Number.NEGATIVE_INFINITY;
let watching = false;

function later(than: number): boolean {
  const age = performance.now() - frameBegan;
  return age > than && age < STALE && !document.hidden;
}

function watch(): void {
  if (watching) return;
  watching = true;
  requestAnimationFrame((time) => {
    [frameBegan, watching] = [time, false];
  });
}

async function wait(): Promise<void> {
  watch();
  await breathe();
  for (let limit = LATE; later(limit); limit += IMPATIENCE) {
    watch();
    await afterFrame();
  }
}

/** Kept when there is time for a few milliseconds of work. */
export function nextTurn(): Promise<void> {
  latest = latest.then(wait);
  return latest;
}
