import { engine, type Instance, messageOf, withEarth } from "./instance";
import type { Request } from "./request";
import { type Audience, World } from "./world";

export interface Owner extends Pick<Audience, "fire"> {
  requestUpdate(): void;
  /** Called for each new world, before any script can reach it. */
  adopt(world: World): void;
}

/** Opens one element's runs, in the order asked. A refused run leaves the running one alone. */
export class Loader {
  world: World | undefined;
  /** Why there is no world. */
  failure: Error | undefined;
  /** Kept, never broken, once everything asked for so far has opened or been refused. */
  private queue: Promise<unknown> = Promise.resolve();
  private closed = false;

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
    return this.world;
  }

  close(): void {
    this.closed = true;
    this.failure = new Error("The element was removed from the page.");
    this.world?.close(this.failure);
    this.world = undefined;
  }

  /** The village's engine is the smaller, so the other is fetched only when it refuses a globe. */
  private async start(request: Request): Promise<World> {
    const { world } = this;
    const instance = world?.instance ?? (await engine("village"));
    try {
      return await withEarth(instance, () => this.startIn(instance, request));
    } catch (error) {
      if (instance.lackIn(messageOf(error)) !== "world") throw error;
      world?.showFetching(true);
      const larger = await engine("world");
      return await withEarth(larger, () => this.startIn(larger, request));
    } finally {
      world?.showFetching(false);
    }
  }

  private startIn(instance: Instance, { opening, file }: Request): World {
    if (this.closed) throw this.failure;
    this.owner.requestUpdate();
    const old = this.world;
    if (old?.instance === instance) {
      old.begin((player) => player.open(opening, file));
      return old;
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
    const world = new World(instance, audience, opening, file);
    this.world = world;
    this.failure = undefined;
    if (old) this.retire(old);
    this.owner.adopt(world);
    return world;
  }

  /** Ends whatever listeners have been told was under way. */
  private retire(world: World): void {
    const { playing, seek, step } = world.player.controls();
    world.close(new Error("Another run has replaced this one."));
    if (seek) this.owner.fire("seeked", { step });
    if (playing) this.owner.fire("pause", {});
  }

  private refuse(error: unknown): void {
    if (this.closed || error === this.failure) return;
    const message = messageOf(error);
    if (this.world) this.world.toasts.add({ kind: "error", message });
    else this.failure = error instanceof Error ? error : new Error(message);
    this.owner.requestUpdate();
    this.owner.fire("error", { message });
  }
}
