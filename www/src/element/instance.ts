import earthAddress from "../../../crates/world/data/earth.bin?url";
import villageAddress from "../../wasm/village/village.wasm?url";
import type * as Engine from "../../wasm/world/types";
import worldAddress from "../../wasm/world/world.wasm?url";

/** One instance of the engine, with memory of its own. Only the world's has `supplyEarth`. */
export type Instance = typeof Engine;

type Glue<T> = Promise<{ glue(): T }>;

const ENGINES = {
  village: () => instantiate(villageAddress, import("../../wasm/village/glue")),
  world: () => instantiate(worldAddress, import("../../wasm/world/glue")),
};

const shared = new Map<string, Promise<unknown>>();

/** Fetches a file whole. A failure names the address, which the browser's own error does not. */
export async function download(url: string): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`Could not load ${url}: ${messageOf(cause)}`, { cause });
  }
}

/** However many elements a page has, each file is downloaded once. A failure is not kept. */
function once<T>(url: string, prepare: (bytes: Uint8Array<ArrayBuffer>) => T): Promise<Awaited<T>> {
  if (!shared.has(url)) {
    const loading = download(url).then(prepare);
    loading.catch(() => shared.delete(url));
    shared.set(url, loading);
  }
  return shared.get(url) as Promise<Awaited<T>>;
}

export async function instantiate<
  T extends (source: { module_or_path: WebAssembly.Module }) => unknown,
>(url: string, script: Glue<T>): Promise<T> {
  // Compiling from bytes, unlike streaming, works whatever content type the host sends.
  const [module, { glue }] = await Promise.all([once(url, WebAssembly.compile), script]);
  const instance = glue();
  await instance({ module_or_path: module });
  return instance;
}

export function engine(name: keyof typeof ENGINES): Promise<Instance> {
  return ENGINES[name]() as Promise<unknown> as Promise<Instance>;
}

/** Does something, and if it is refused for want of the Earth's layers, fetches them and does it again. */
export async function withEarth<T>(instance: Instance, action: () => T): Promise<Awaited<T>> {
  try {
    return await action();
  } catch (error) {
    if (instance.lackIn(messageOf(error)) !== "earth") throw error;
    instance.supplyEarth(await once(earthAddress, (bytes) => bytes));
    return await action();
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
