import type { Opened } from "../../wasm/world/types";
import { prepareNumbers } from "../panels/numbers";
import { fetchControls, firstMovement } from "./arrival";
import { afterFrame, breathe } from "./breath";
import { engine, type Instance, supplied } from "./instance";
import { worked } from "./job";
import { messageOf } from "./message";
import type { Request } from "./request";
import { Fuse } from "./trap";
import { type Audience, World } from "./world";

export interface Owner extends Pick<Audience, "fire"> {
  requestUpdate(): void;
  /** Called for each new world, before any script can reach it. */
  adopt(world: World): void;
}

/** Opens one element's runs, in the order asked. A refused run leaves the running one alone. */
export class Loader {
  world: World | undefined;
  /** Why there is no world, or why it has no controls. */
  failure: Error | undefined;
  /** Kept, never broken, once everything asked for so far has opened or been refused. */
  private queue: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(private readonly owner: Owner) {}

  /** Kept once the run has reached its opening step. */
  async open(request: () => Promise<Request>): Promise<void> {
    const opened = this.queue.then(request).then((asked) => this.start(asked));
    this.queue = opened.catch((error: unknown) => this.refuse(error));
    await this.queue;
    await (await opened).arrived();
  }

  /** The world, once whatever has been asked for is open. */
  async current(): Promise<World> {
    await this.queue;
    if (!this.world) throw this.failure;
    return this.world.complete ? this.world : this.complete(this.world);
  }

  close(): void {
    this.failure = new Error("The element was removed from the page.");
    this.closing.abort(this.failure);
    this.world?.close(this.failure);
    this.world = undefined;
  }

  private async start(request: Request): Promise<World> {
    const old = this.world;
    if (old && !old.complete) await this.complete(old);
    // The page has nothing else to do while the engine is on its way.
    if (!old) afterFrame().then(prepareNumbers);
    const instance = old?.instance ?? (await engine());
    const opening = supplied(
      instance,
      () => this.found(instance, request),
      (fetching) => old?.showing("globe", fetching),
    );
    const opened = await (old?.showing("run", opening) ?? opening);
    // Letting go of a large run takes a frame's work, and so may a call that has waited for this one.
    if (old) await breathe();
    const world = this.startIn(instance, opened);
    if (old) await breathe();
    if (world.complete) return world;
    await firstMovement(world);
    return this.complete(world);
  }

  /** Gives a world its controls. If they cannot be fetched it plays on, and this can be tried again. */
  private async complete(world: World): Promise<World> {
    await fetchControls(world.instance);
    await world.lull();
    if (world !== this.world) throw this.failure;
    if (!world.complete) world.finish();
    this.failure = undefined;
    this.owner.requestUpdate();
    return world;
  }

  /** Tries again for controls that could not be fetched. */
  retry(): void {
    this.current().catch((error: unknown) => this.refuse(error));
  }

  /** Makes the run between frames, while any old one plays on. */
  private found(instance: Instance, request: Request): Promise<Opened> {
    const { world } = this;
    const job =
      "reseed" in request
        ? world?.player.reseeded(request.reseed)
        : instance.openRun(request.opening, request.file);
    if (!job) throw this.failure;
    return world ? world.work(job) : worked(job, new Fuse(instance), this.closing.signal);
  }

  private startIn(instance: Instance, opened: Opened): World {
    this.closing.signal.throwIfAborted();
    this.owner.requestUpdate();
    if (this.world) {
      this.world.begin(opened);
      return this.world;
    }
    const audience: Audience = {
      fire: (type, detail) => this.owner.fire(type, detail),
      crash: (error) => {
        this.world = undefined;
        this.refuse(error);
      },
      // A refusal is shown and fired, so the panel that asked has nothing to add.
      open: (request) => void Promise.allSettled([this.open(request)]),
    };
    const world = new World(instance, audience, opened);
    this.world = world;
    this.failure = undefined;
    this.owner.adopt(world);
    return world;
  }

  private refuse(error: unknown): void {
    if (this.closing.signal.aborted || error === this.failure) return;
    const message = messageOf(error);
    if (this.world?.complete) this.world.toasts.add({ kind: "error", message });
    else this.failure = error instanceof Error ? error : new Error(message);
    this.owner.requestUpdate();
    this.owner.fire("error", { message });
  }
}
