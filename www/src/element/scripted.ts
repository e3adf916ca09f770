import { LitElement } from "lit";
import type { Source, Status } from "../../public/hexfolk";
import type { Player } from "../../wasm/world/types";
import { offerSave } from "../panels/file";
import { linkTo } from "./addresses";
import { supplied } from "./instance";
import { Loader } from "./loader";
import { messageOf } from "./message";
import { fromSource, type Request } from "./request";
import type { World } from "./world";

/** A link with one of these parts is of a whole run, and any other only steers the present one. */
const WHOLE_RUN = /(^|[#?&])(scenario|seed|with)=/;

const TOO_LARGE =
  "This run has grown too large for a link, so no address holds its latest changes. A save does.";

const unlinkable = new WeakSet<World>();

/** The element's script interface. Any call starts the loading, wherever the element is. */
export abstract class ScriptedElement extends LitElement {
  protected loader = new Loader(this);
  /** Undefined until something is asked to open, and again when an attribute changes the run. */
  protected opening: Promise<void> | undefined;
  /** Kept once every call made so far has had its turn. */
  private calls: Promise<unknown> = Promise.resolve();

  abstract adopt(world: World): void;
  protected abstract requestFromAttributes(): Promise<Request>;

  /** Kept once the opening step is reached. */
  get ready(): Promise<void> {
    return this.open();
  }

  play(): Promise<void> {
    return this.inTurn((player) => player.setPlaying(true));
  }

  pause(): Promise<void> {
    return this.inTurn((player) => player.setPlaying(false));
  }

  /** Kept when the seek ends: on arriving, or when the visitor or a later seek takes over. */
  async seek(step: number): Promise<void> {
    await this.inTurn((player) => player.seek(String(step)));
    await (await this.loader.current()).arrived();
  }

  send(command: object | string): Promise<void> {
    return this.onArrival((player) =>
      player.send(typeof command === "object" ? JSON.stringify(command) : String(command)),
    );
  }

  /** Does what some parts of a link say, such as `step=3600&select=person:3&play`. */
  async steer(parts: string): Promise<void> {
    if (WHOLE_RUN.test(parts)) return this.load(parts);
    const link = /[#?]/.test(parts) ? parts : `#${parts}`;
    await this.inTurn(async (player, world) => {
      try {
        player.headFor(link);
        await world.arrived();
        await supplied(world.instance, () => player.steer(link));
      } catch (error) {
        // A reader who clicked a link has no script to tell her.
        world.toasts.add({ kind: "error", message: messageOf(error) });
        throw error;
      }
    });
  }

  evaluate(formula: string): Promise<number> {
    return this.onArrival((player) => player.evaluate(String(formula)));
  }

  status(): Promise<Status> {
    return this.inTurn(async (player, world) => {
      const { step, playing } = player.controls();
      return { step, hash: await world.work<string>(player.hash()), playing };
    });
  }

  /** A link to this moment. It opens paused unless `play` is set. A run can be too large for one. */
  share({ play = false, quick = false } = {}): Promise<string> {
    return this.onArrival(async (player, world) => {
      try {
        return linkTo(quick ? player.quickFragment(play) : await world.fragment(play));
      } catch (error) {
        // The address bar asks after every change, and its reader needs telling only once.
        if (!unlinkable.has(world)) {
          const action = { label: "Save", run: () => offerSave(world) };
          world.toasts.add({ kind: "warning", message: TOO_LARGE, action });
        }
        unlinkable.add(world);
        throw error;
      }
    });
  }

  /** The bytes of a save of this moment. */
  save(): Promise<Uint8Array> {
    return this.onArrival((player, world) => world.work<Uint8Array>(player.save()));
  }

  /** Opens a link, or the bytes of a save, a link file or a scenario file. */
  load(source: Source): Promise<void> {
    const loading = this.openRequest(() => fromSource(source));
    // If it is refused, `ready` goes back to speaking of the world that was kept.
    this.setOpening(loading.catch(() => this.loader.current()).then(() => undefined));
    return loading;
  }

  fire(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  protected open(): Promise<void> {
    return this.opening ?? this.openRequest(() => this.requestFromAttributes());
  }

  protected openRequest(request: () => Promise<Request>): Promise<void> {
    return this.setOpening(this.loader.open(request));
  }

  private setOpening(opening: Promise<void>): Promise<void> {
    this.opening = opening;
    // A failure is shown and fired, so a page that never awaits `ready` has missed nothing.
    opening.catch(() => undefined);
    return opening;
  }

  private onArrival<T>(action: (player: Player, world: World) => T | Promise<T>): Promise<T> {
    return this.inTurn(async (player, world) => {
      await world.arrived();
      return supplied(world.instance, () => action(player, world));
    });
  }

  /** Runs calls in the order made, after the opening step is reached, even if none is awaited. */
  private inTurn<T>(action: (player: Player, world: World) => T | Promise<T>): Promise<T> {
    const { loader } = this;
    const outcome = Promise.allSettled([this.calls, this.open()]).then(async () => {
      const world = await loader.current();
      await world.founded();
      try {
        return await action(world.player, world);
      } catch (error) {
        if (world.alive) this.fire("error", { message: messageOf(error) });
        throw error;
      }
    });
    this.calls = Promise.allSettled([outcome]);
    return outcome;
  }
}
