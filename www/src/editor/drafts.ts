// Text of a scenario, or of a part of one, that has not been applied. It outlasts the drawer, and the run.

import type { World } from "../element/world";
import { keyOf } from "../kept/keeper";

export interface Draft {
  text: string;
  /** The scenario that it was made from, so that what has been changed elsewhere since is left alone. */
  from: string;
}

/** By scale, so that a globe's waits while a village is visited. */
type Drafts = Map<string, Draft>;

/** By the path of a rule or a group of them. */
type PartDrafts = Map<string, Partial<Draft>>;

const all = new WeakMap<World, { whole: Drafts; parts: PartDrafts }>();

function isRunning({ player }: World, text: string): boolean {
  try {
    return player.patchBetween(player.scenario(), text) === undefined;
  } catch {
    // A draft need not be a scenario yet.
    return false;
  }
}

/** A draft ends once a run has been started from it. To another scenario it is a whole file. */
function carryOver(world: World, drafts: Drafts, parts: PartDrafts, before: string): void {
  const [now, { scale: showing }] = [world.player.scenario(), world.player.controls()];
  for (const [scale, draft] of drafts) {
    if (isRunning(world, draft.text)) drafts.delete(scale);
    else if (scale === showing && now !== before) draft.from = now;
  }
  if (now !== before) for (const draft of parts.values()) draft.from &&= now;
}

/** A draft of a part that is not in the scenario now cannot be seen. */
function anyShows({ player }: World, parts: PartDrafts): boolean {
  const scenario = JSON.parse(player.scenario());
  const at = (path: string): unknown => path.split(".").reduce((it, key) => it?.[key], scenario);
  return [...parts.keys()].some((path) => at(path) !== undefined);
}

function kept(world: World): { whole: Drafts; parts: PartDrafts } {
  const known = all.get(world);
  if (known) return known;
  const [whole, parts]: [Drafts, PartDrafts] = [new Map(), new Map()];
  all.set(world, { whole, parts });
  world.leaving.add(() => {
    if (whole.size + parts.size === 0) return;
    const before = world.player.scenario();
    queueMicrotask(() => world.alive && carryOver(world, whole, parts, before));
  });
  // The page keeps runs, but not drafts. An embed's host is never held up.
  if (keyOf(world)) {
    addEventListener("beforeunload", (event) => {
      if (world.alive && (whole.size > 0 || anyShows(world, parts))) event.preventDefault();
    });
  }
  return { whole, parts };
}

export function draftsOf(world: World): Drafts {
  return kept(world).whole;
}

export function partDraftsOf(world: World): PartDrafts {
  return kept(world).parts;
}
