import { instantiate, messageOf } from "./instance";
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
    this.world?.close();
    this.world = undefined;
    this.failure = new Error("The element was removed from the page.");
  }

  private async start({ opening, file }: Request): Promise<World> {
    if (this.world) {
      this.world.begin((player) => player.open(opening, file));
      return this.world;
    }
    const instance = await instantiate();
    if (this.closed) throw this.failure;
    const audience: Audience = {
      fire: (type, detail) => this.owner.fire(type, detail),
      crash: (error) => {
        this.world = undefined;
        this.refuse(error);
      },
    };
    const world = new World(instance, audience, opening, file);
    this.world = world;
    this.failure = undefined;
    this.owner.adopt(world);
    this.owner.requestUpdate();
    return world;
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
