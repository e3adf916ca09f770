import { early } from "../../wasm/world/glue";
import type { Instance } from "./instance";
import { messageOf } from "./message";

/** Whether an error left the instance in the middle of its work, as a refusal never does. */
function isTrap(error: unknown): boolean {
  // A stack overflow is a RangeError in Chromium and an InternalError in Firefox.
  const overflow = error instanceof Error && ["RangeError", "InternalError"].includes(error.name);
  return overflow || error instanceof WebAssembly.RuntimeError;
}

/** Stands between the page and one instance, and lets nothing through after a trap. */
export class Fuse {
  blown: Error | undefined;
  private held: { instance: Instance; player?: object } | undefined;

  constructor(
    instance: Instance,
    private readonly onBlow?: (error: Error) => void,
  ) {
    this.held = { instance };
  }

  get instance(): Instance {
    return this.holdings.instance;
  }

  private get holdings(): { instance: Instance; player?: object } {
    if (!this.held) throw this.blown;
    return this.held;
  }

  /** Frees the instance even if something keeps a panel, as a browser's autofill does. */
  letGo(reason: Error): void {
    this.blown ??= reason;
    this.held = undefined;
  }

  /** Makes a call into the instance, in which a refusal is an ordinary outcome. */
  call<T>(action: () => T): T {
    if (this.blown) throw this.blown;
    try {
      return action();
    } catch (error) {
      throw isTrap(error) ? this.blow(error) : error;
    }
  }

  /** Wraps a callback from the browser, in which any error is fatal. */
  guard(callback: (...values: unknown[]) => void): (...values: unknown[]) => void {
    return (...values) => {
      try {
        if (!this.blown) callback(...values);
      } catch (error) {
        this.blow(error);
      }
    };
  }

  /** Gives a player whose methods go through {@link call}, and refuse until their code is there. */
  protect<T extends object>(player: T): T {
    this.holdings.player = player;
    return new Proxy({} as T, {
      get: (_, name) => {
        return (...values: unknown[]) =>
          this.call(() => {
            const { instance, player = {} } = this.holdings;
            if (name !== "free" && !early.includes(String(name))) instance.requirePanels();
            return Reflect.apply(Reflect.get(player, name), player, values);
          });
      },
    });
  }

  private blow(cause: unknown): Error {
    const detail = this.instance.takePanic() ?? messageOf(cause);
    this.blown = new Error(`This world has stopped after a fault in Hexfolk: ${detail}`, { cause });
    this.onBlow?.(this.blown);
    return this.blown;
  }
}
