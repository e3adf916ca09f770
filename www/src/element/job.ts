import type { Job } from "../../wasm/world/types";
import { breathe } from "./breath";
import type { Fuse } from "./trap";

/** Milliseconds of work between chances for the page to draw. */
const SLICE = 8;

/** Does a job between frames. A hidden tab has none, and may be about to close, so there it is done at once. */
export async function worked<T>(job: Job, fuse: Fuse, signal?: AbortSignal): Promise<T> {
  try {
    for (;;) {
      signal?.throwIfAborted();
      const outcome = fuse.call(() => job.work(document.hidden ? Number.POSITIVE_INFINITY : SLICE));
      if (outcome !== undefined) return outcome as T;
      await breathe();
    }
  } finally {
    if (!fuse.blown) job.free();
  }
}
