// Text of a whole scenario that has not been applied. It outlasts the drawer, and the run.

import type { World } from "../element/world";
import { keyOf } from "../kept/keeper";

export interface Draft {
  text: string;
  /** The scenario that it was made from, so that what has been changed elsewhere since is left alone. */
  from: string;
}

/** By scale, so that a globe's waits while a village is visited. */
type Drafts = Map<string, Draft>;

const all = new WeakMap<World, Drafts>();

function isRunning({ player }: World, text: string): boolean {
  try {
    return player.patchBetween(player.scenario(), text) === undefined;
  } catch {
    // A draft need not be a scenario yet.
    return false;
  }
}

/** A draft ends once a run has been started from it. To another scenario it is a whole file. */
function carryOver(world: World, drafts: Drafts, before: string): void {
  const [now, { scale: showing }] = [world.player.scenario(), world.player.controls()];
  for (const [scale, draft] of drafts) {
    if (isRunning(world, draft.text)) drafts.delete(scale);
    else if (scale === showing && now !== before) draft.from = now;
  }
}

export function draftsOf(world: World): Drafts {
  const known = all.get(world);
  if (known) return known;
  const drafts: Drafts = new Map();
  all.set(world, drafts);
  world.leaving.add(() => {
    const before = world.player.scenario();
    queueMicrotask(() => world.alive && carryOver(world, drafts, before));
  });
  // The page keeps runs, but not drafts. An embed's host is never held up.
  if (keyOf(world)) {
    addEventListener("beforeunload", (event) => {
      if (world.alive && drafts.size > 0) event.preventDefault();
    });
  }
  return drafts;
}
