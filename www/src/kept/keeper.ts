import { linkTo } from "../element/addresses";
import { messageOf } from "../element/message";
import { fromSource } from "../element/request";
import { nextTurn } from "../element/turn";
import type { World } from "../element/world";
import { offerSave } from "../panels/file";
import { freshSlot, type Kept, keep, keptRuns } from "./store";

/** Milliseconds from a change to keeping it, and between keepings of a run that only plays on. */
const AFTER_CHANGE = 300;
const WHILE_PLAYING = 10_000;

/** A run that has only been watched is kept once it has been open this long. */
const WATCHED = 30_000;

/** A large run is kept less often: the wait is at least this many times what the last save took. */
const PATIENCE = 20;
const PATIENCE_AFTER_EDIT = 1;

/** A save of more villagers than this would cost a playing page frames, so their link is kept if it holds all. */
const MOST_SAVED = 500;

/** Where a tab notes its present run's key once that is kept, for a reload to find. */
const OURS = "hexfolk-kept";

const keepers = new WeakMap<World, Keeper>();

/** Whether this world's runs are kept, and if so the key of the present one. */
export function keyOf(world: World): string | undefined {
  return keepers.get(world)?.slot.key;
}

/** Opens a kept run, which then goes on being kept in the same place. */
export function resume(world: World, run: Kept): void {
  const keeper = keepers.get(world);
  keeper?.flush();
  if (keeper) keeper.resuming = run;
  world.open(() => fromSource(run.save));
}

/**
 * Keeps a world's runs in the browser from now on, and offers the last to a visitor who has come
 * back for it. `revision` is the first run's as it opened. Nothing that is stored is ever opened unasked.
 */
export async function keepRuns(
  world: World,
  bareAddress: boolean,
  revision: string,
): Promise<void> {
  if (keepers.has(world)) return;
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (arrival?.type === "navigate") tabNote("");
  const reloaded = tabNote();
  keepers.set(world, new Keeper(world, revision));
  const runs = await keptRuns();
  const run = bareAddress
    ? runs[0]
    : runs.find(({ key, needsSave }) => key === reloaded && needsSave);
  if (!run) return;
  world.toasts.add({
    kind: "offer",
    message: bareAddress
      ? `Last time: ${run.name}`
      : "This browser has kept more of this run than its address may hold.",
    action: {
      label: bareAddress ? "Go on from there" : "Restore it",
      run: () => resume(world, run),
    },
  });
}

function tabNote(key?: string): string | null {
  try {
    if (key !== undefined) sessionStorage.setItem(OURS, key);
    return sessionStorage.getItem(OURS);
  } catch {
    // Where storage is denied, the keeping itself fails too, and says so.
    return null;
  }
}

class Keeper {
  slot = freshSlot();
  /** A kept run that has been asked for, until it opens or is refused. */
  resuming: Kept | undefined;
  /** What a link or a file brought is not work, or following links would push out what is. */
  private workedOn = false;
  private run = 1;
  private opened = performance.now();
  private timer: number | undefined;
  private due = 0;
  /** When the last save ended and what it took, which the next waits on unless the run is about to go. */
  private last = { ended: 0, took: 0 };
  /** Whether the run has been edited since then. */
  private edited = false;
  /** The step and the view that were last kept, unless it has been edited or replaced since. */
  private kept: string | undefined;
  private failing = false;
  /** Kept once the last save that was begun has been stored or has failed. */
  private storing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly world: World,
    private revision: string,
  ) {
    world.watchers.add(() => this.notice());
    world.leaving.add(() => this.flush());
    document.addEventListener("visibilitychange", () => document.hidden && this.flush());
    this.notice();
  }

  private notice(): void {
    const { world } = this;
    if (!world.alive) return;
    const { revision, outlook } = world.player.stakes();
    const fresh = this.run !== world.runs;
    const edited = !fresh && revision !== this.revision;
    if (fresh) {
      const { resuming } = this;
      this.slot = resuming ? { key: resuming.key, time: resuming.time } : freshSlot();
      this.workedOn = resuming?.workedOn ?? false;
      tabNote(resuming?.key ?? "");
      [this.run, this.opened] = [world.runs, performance.now()];
    }
    if (fresh || world.toasts.current?.kind === "error") this.resuming = undefined;
    this.revision = revision;
    this.workedOn ||= edited;
    this.edited ||= edited;
    if (fresh || edited) this.kept = undefined;
    // The panels are refreshed for other reasons too, such as a forecast's progress.
    if (outlook === this.kept) return;
    const wait = edited || !world.controls.playing ? AFTER_CHANGE : WHILE_PLAYING;
    if (this.timer === undefined || this.due > performance.now() + wait) this.flushIn(wait);
  }

  private flushIn(wait: number): void {
    clearTimeout(this.timer);
    this.due = performance.now() + wait;
    this.timer = window.setTimeout(() => {
      const patience = this.edited ? PATIENCE_AFTER_EDIT : PATIENCE;
      if (performance.now() < this.last.ended + patience * this.last.took)
        this.flushIn(AFTER_CHANGE);
      else nextTurn().then(() => this.flush());
    }, wait);
  }

  /** Keeps the run now, if it has changed since it was last kept. */
  flush(): void {
    if (this.timer === undefined || this.run !== this.world.runs) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const storing = this.store().catch((error: unknown) => this.complain(error));
    this.storing = this.storing.then(() => storing);
  }

  private async store(): Promise<void> {
    const { slot, world, workedOn } = this;
    const { title, needsSave, outlook } = world.player.stakes();
    if (!workedOn && !needsSave && performance.now() - this.opened < WATCHED) return;
    const linked = !needsSave && (world.summary.village?.people ?? 0) > MOST_SAVED;
    if (linked && !workedOn) return;
    this.kept = outlook;
    const [name, time, earlier] = [`${title}, ${world.clock}`, Date.now(), this.storing];
    const save = new Blob([await this.contents(linked)]);
    // An earlier moment must not be stored over this one.
    await earlier;
    await keep(slot, { name, time, workedOn, needsSave, save });
    if (slot === this.slot) tabNote(slot.key);
    this.failing = false;
  }

  private async contents(linked: boolean): Promise<BlobPart> {
    const [{ world }, began] = [this, performance.now()];
    [this.last.ended, this.edited] = [Number.POSITIVE_INFINITY, false];
    try {
      return linked
        ? linkTo(await world.fragment(false))
        : await world.work<BlobPart>(world.player.save());
    } finally {
      this.last = { ended: performance.now(), took: performance.now() - began };
    }
  }

  /** Once, until keeping works again, and only if there is work to lose. */
  private complain(error: unknown): void {
    const { world } = this;
    this.kept = undefined;
    if (this.failing || !world.alive || !this.workedOn) return;
    this.failing = true;
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = full ? "its storage is full" : messageOf(error);
    world.toasts.add({
      kind: "warning",
      message: `This browser cannot keep your latest changes: ${cause}. The run is still here.`,
      action: { label: "Save it as a file", run: () => offerSave(world) },
    });
  }
}
