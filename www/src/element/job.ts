import type { Job } from "../../wasm/world/types";
import { breathe } from "./breath";
import type { Fuse } from "./trap";

/** Milliseconds of work between chances for the page to draw. */
const SLICE = 8;

let latest = Promise.resolve();

/** Jobs that are under way take turns, so that a frame can come after any slice. */
function nextTurn(): Promise<void> {
  latest = latest.then(breathe);
  return latest;
}

/** Does a job between frames. A hidden tab may be about to close, so there one that cannot be cancelled is done at once. */
export async function worked<T>(job: Job, fuse: Fuse, signal?: AbortSignal): Promise<T> {
  try {
    for (;;) {
      signal?.throwIfAborted();
      const slice = document.hidden && !signal ? Number.POSITIVE_INFINITY : SLICE;
      const outcome = fuse.call(() => job.work(slice));
      if (outcome !== undefined) return outcome as T;
      await nextTurn();
    }
  } finally {
    if (!fuse.blown) job.free();
  }
}
