import type { Endpoint } from "../../wasm/world/types";
import { messageOf } from "../element/message";
import type { World } from "../element/world";
import { residents } from "./courier";
import type { Resident } from "./resident";

const STORED = "hexfolk-model";

/** Seconds. A model in the page may take minutes over its first prompt. */
const RESIDENT_PATIENCE = 600;

const connections = new WeakMap<World, Connection>();

/** A world's model. Only its own form, or what the user chose to keep from it, can set one. */
export class Connection {
  endpoint: Endpoint | undefined;
  kept = false;
  /** Present while a model for the page is being fetched and started. */
  loading: { loaded: number; total: number; stop: AbortController } | undefined;
  private resident: Resident | undefined;

  private constructor(private readonly world: World) {
    try {
      const stored = localStorage.getItem(STORED);
      // Whatever is there may hold a key, so the next connection replaces or removes it.
      this.kept = stored !== null;
      const endpoint = JSON.parse(stored ?? "{}");
      if (endpoint.address) this.connect(endpoint);
    } catch {
      // Storage is forbidden here, or holds something else: there is then no model.
    }
  }

  static of(world: World): Connection {
    const connection = connections.get(world) ?? new Connection(world);
    connections.set(world, connection);
    return connection;
  }

  private connect(endpoint: Endpoint | undefined): void {
    this.world.player.godConnect(endpoint);
    this.resident?.close();
    residents.delete(this.world);
    [this.endpoint, this.resident] = [endpoint, undefined];
  }

  /** Connects an endpoint, or none, in place of the last. */
  use(endpoint: Endpoint | undefined, keep = false): void {
    this.connect(endpoint);
    try {
      if (this.kept) localStorage.removeItem(STORED);
      this.kept = false;
      if (keep) localStorage.setItem(STORED, JSON.stringify(endpoint));
      this.kept = keep;
    } catch (cause) {
      throw new Error(`This browser would not keep the settings: ${messageOf(cause)}`, { cause });
    }
  }

  async load(source: File | string): Promise<void> {
    const model = typeof source === "string" ? (source.split("/").at(-1) ?? "") : source.name;
    const loading = { loaded: 0, total: 0, stop: new AbortController() };
    const show = (): void => this.world.refresh();
    this.loading = loading;
    show();
    try {
      const { start } = await import("./resident");
      const progress = (loaded: number, total: number): void => {
        Object.assign(loading, { loaded, total });
        show();
      };
      const resident = await start(source, progress, loading.stop.signal);
      this.use({ provider: "", address: undefined, model, key: "", patience: RESIDENT_PATIENCE });
      this.resident = resident;
      residents.set(this.world, resident.post);
    } catch (cause) {
      if (loading.stop.signal.aborted) return;
      throw new Error(`${model} could not be started: ${messageOf(cause)}`, { cause });
    } finally {
      this.loading = undefined;
      show();
    }
  }
}
