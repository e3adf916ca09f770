import type { Controls, Figures, Job, Notice, Opened, Player } from "../../wasm/world/types";
import { dive } from "../map/dive";
import { afterFrame, breathe } from "./breath";
import { type Instance, supplied } from "./instance";
import { worked } from "./job";
import { messageOf } from "./message";
import type { Request } from "./request";
import { Toasts } from "./toasts";
import { Fuse } from "./trap";

/** Who hears what a world has to say. */
export interface Audience {
  fire(type: string, detail?: unknown): void;
  crash(error: Error): void;
  open(request: () => Promise<Request>): void;
}

export type Wait = "globe" | "run" | "save";

/** The page's handle on one running player: its canvas, its notices and its current views. */
export class World {
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  readonly player: Player;
  readonly toasts = new Toasts(() => this.refresh());
  readonly watchers = new Set<() => void>();
  /** Called just before another run replaces this one. */
  readonly leaving = new Set<() => void>();
  /** Where the map lies, in px, while it shares the frame with another. */
  pane: Record<"left" | "top" | "width" | "height", number> | undefined;
  /** How far left and up the panels have moved the middle of the map, in px. */
  shift = { x: 0, y: 0 };
  /** A rule that the editor has been asked to show, until it does. */
  sought: string | undefined;
  /** Those who are shown beside the selection, and those who were lately selected. */
  company: string[] = [];
  recent: string[] = [];
  /** The open drawer and the inspector's tab, for Share to make a figure of. */
  readonly onScreen: { drawer?: string; tab?: string } = {};
  private readonly fuse: Fuse;
  private views: { controls?: Controls; summary?: Figures } = {};
  /** What the visitor is waiting for, latest last. */
  readonly awaiting: Wait[] = [];
  /** Whether the controls have arrived. Until then the map only plays. */
  complete = false;
  private completed: (() => void) | undefined;
  readonly completion = new Promise<void>((resolve) => {
    this.completed = resolve;
  });
  /** How many runs it has opened. */
  runs = 0;
  private founding: Promise<unknown> | undefined;
  private waiting: (() => void)[] = [];
  /** Whether the God has been fetched. */
  watched = false;

  constructor(
    instance: Instance,
    private readonly audience: Audience,
    opened: Opened,
  ) {
    this.fuse = new Fuse(instance, (error) => {
      this.release();
      audience.crash(error);
    });
    this.player = this.fuse.protect(this.start(opened));
    instance.found = () => this.found();
  }

  /** Apart from the constructor, whose closures last and would hold the instance through `opened`. */
  private start(opened: Opened): Player {
    const host = {
      notify: (notice: Notice) => {
        if (notice.type === "scale" && notice.at)
          dive(this.canvas, notice.at, notice.scale === "village");
        queueMicrotask(() => this.hear(notice));
      },
      guard: (callback: () => void) => this.fuse.guard(callback),
    };
    return this.fuse.call(() => new this.instance.Player(this.canvas, host, opened));
  }

  /** Takes input, and fires `ready`, from now on. */
  finish(): void {
    this.complete = true;
    this.completed?.();
    this.refresh();
    this.announce();
  }

  /** Throws once the world has been closed. */
  get instance(): Instance {
    return this.fuse.instance;
  }

  get alive(): boolean {
    return !this.fuse.blown;
  }

  /** Most panels show this view and the next, so each crosses the boundary once per refresh. */
  get controls(): Controls {
    this.views.controls ??= this.player.controls();
    return this.views.controls;
  }

  get summary(): Figures {
    this.views.summary ??= this.player.summary();
    return this.views.summary;
  }

  /** The time in words. */
  get clock(): string {
    return (this.summary.village ?? this.summary.world)?.clock ?? "";
  }

  /** Whether it has Builders to give orders to. */
  get builds(): boolean {
    return Boolean(this.summary.village?.buildable.length);
  }

  get people(): number {
    return (this.summary.village ?? this.summary.world)?.people ?? 0;
  }

  /** Opens another run, in this world or in one that replaces it. */
  open(request: () => Promise<Request>): void {
    this.audience.open(request);
  }

  /** Replaces the run. */
  begin(opened: Opened): void {
    for (const listener of this.leaving) listener();
    this.player.open(opened);
    this.toasts.dismiss(() => true);
    this.recent = [];
    this.announce();
  }

  /** Kept once no seek is under way. */
  async arrived(): Promise<void> {
    while (this.player.controls().seek) {
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
  }

  /** Kept once no call is waiting for a run to be founded. */
  async founded(): Promise<void> {
    while (this.founding) await Promise.allSettled([this.founding]);
  }

  /** Does what a control asks, and shows the cause if it is refused. */
  async attempt(action: (player: Player) => unknown): Promise<void> {
    try {
      await supplied(this.instance, () => action(this.player));
    } catch (error) {
      if (this.alive) this.hear({ type: "error", message: messageOf(error) });
    }
  }

  /** Does one of the player's jobs, while the world plays on. */
  work<T>(job: Job, signal?: AbortSignal): Promise<T> {
    return worked(job, this.fuse, signal);
  }

  /** Kept when long work that cannot be cut has a frame to itself. */
  lull(): Promise<void> {
    if (!this.alive || document.hidden) return breathe();
    this.player.giveWay();
    return afterFrame();
  }

  /** The part of a link to this moment that follows `#`. Rejects if the run is too large for one. */
  fragment(play: boolean): Promise<string> {
    return this.work(this.player.fragment(play));
  }

  /** Fetches the God, which from then on looks ahead and fires its warnings. */
  async summon(): Promise<void> {
    await this.completion;
    const [{ keepWatch }] = await Promise.all([
      import("../god/watch"),
      this.instance.supply("god"),
    ]);
    if (this.watched) return;
    this.watched = true;
    keepWatch(this, (detail) => this.audience.fire("warning", detail));
    this.refresh();
  }

  /** Pauses at a step, and selects whom that moment is about. */
  goTo(step: number, subject?: string): void {
    this.attempt((player) => {
      player.setPlaying(false);
      player.seek(String(Math.max(step, this.controls.firstStep)));
      if (subject) player.select(subject);
    });
  }

  /** The same for a time on the clock of the scale that is showing. */
  goToTime(time: number): void {
    this.goTo(this.player.stepAt(Math.max(0, time)));
  }

  /** For a control that is about to go, or that hands the map a tool. */
  focusMap(): void {
    this.canvas.parentElement?.focus({ preventScroll: true });
  }

  accompany(subjects: string[]): void {
    this.player.setCompany(subjects);
    this.company = subjects;
  }

  /** Says how much of each side of the map the panels cover. */
  cover(left: number, right: number, bottom: number): void {
    this.shift = { x: (right - left) / 2, y: bottom / 2 };
    this.attempt((player) => player.setInset(left, right, bottom));
  }

  confine(pane: World["pane"]): void {
    this.pane = pane;
    // Resizing the map from within a ResizeObserver's callback would raise an error on the host page.
    requestAnimationFrame(() => this.refresh());
  }

  close(reason: Error): void {
    if (this.alive) this.player.free();
    this.fuse.letGo(reason);
    this.release();
  }

  /** All who wait for it share one promise, and so go on in the order in which they asked. */
  private found(): Promise<unknown> {
    // The call that was refused has had this frame, and needs another when it is made again.
    const finish = async (): Promise<void> => {
      await this.lull();
      await this.work(this.instance.finishFounding());
      await this.lull();
      this.instance.endFounding();
    };
    this.founding ??= this.showing("run", finish()).finally(() => {
      this.founding = undefined;
    });
    return this.founding;
  }

  private announce(): void {
    const run = ++this.runs;
    // Whoever awaits the opening hears of a failure; this only fires the event.
    this.arrived().then(
      () => run === this.runs && this.audience.fire("ready"),
      () => undefined,
    );
  }

  private release(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  /** Says what is being waited for, until it comes. */
  async showing<T>(what: Wait, coming: Promise<T>): Promise<T> {
    this.awaiting.push(what);
    this.refresh();
    try {
      return await coming;
    } finally {
      this.awaiting.splice(this.awaiting.indexOf(what), 1);
      if (this.alive) this.refresh();
    }
  }

  /** Has every open panel ask for its views again. */
  refresh(): void {
    this.views = {};
    for (const watcher of this.watchers) watcher();
  }

  private hear(notice: Notice): void {
    if (!this.alive) return;
    // Side by side, the old future is already in view.
    if (notice.type === "branched" && this.controls.beside !== undefined) return;
    if (notice.type === "branched" || notice.type === "restarted") {
      const message =
        notice.type === "branched" ? "You have changed the past." : "That began a new run.";
      const run = (): unknown => this.attempt((player) => player.returnToOldFuture());
      this.toasts.add({
        kind: "past",
        message,
        action: { label: "Return to the old future", run },
      });
    } else if (notice.type === "scale") {
      this.toasts.dismiss(({ kind }) => kind === "return");
      if (notice.outcome) this.toasts.add({ kind: "return", message: notice.outcome });
      this.audience.fire("scale", { scale: notice.scale });
    } else {
      const { type, ...detail } = notice;
      if (type === "change") this.refresh();
      if (type === "seeked") this.release();
      if (notice.type === "select" && notice.subject && !notice.subject.startsWith("hex")) {
        this.recent = [...new Set([notice.subject, ...this.recent])].slice(0, 4);
      }
      if (type === "play") this.toasts.dismiss(({ kind }) => kind === "stopped");
      if ("message" in notice && notice.message) {
        const kind = type === "error" || type === "stopped" ? type : "warning";
        this.toasts.add({ kind, message: notice.message });
      }
      this.audience.fire(type, detail);
    }
  }
}
