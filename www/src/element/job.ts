import type { Job } from "../../wasm/world/types";
import type { Fuse } from "./trap";
import { nextTurn } from "./turn";

/** Milliseconds of work between chances for the page to draw. */
const SLICE = 8;

/** Does a job between frames. A hidden tab may be about to close, so there one that cannot be cancelled is done at once. */
export async function worked<T>(job: Job, fuse: Fuse, signal?: AbortSignal): Promise<T> {
  try {
    // Making it may have copied a large state, so the first slice ends at its first pause.
    for (let slice = 0; ; slice = SLICE) {
      signal?.throwIfAborted();
      const hurried = document.hidden && !signal;
      const outcome = fuse.call(() => job.work(hurried ? Number.POSITIVE_INFINITY : slice));
      if (outcome !== undefined) return outcome as T;
      await nextTurn();
    }
  } finally {
    if (!fuse.blown) job.free();
  }
}
