import earthAddress from "../../../crates/world/data/earth.bin?url";
import { glue as unpackerGlue } from "../../wasm/unpack/glue";
import unpackerAddress from "../../wasm/unpack/unpack.wasm?url";
import exportsAddress from "../../wasm/world/exports.lzma?url";
import { glue } from "../../wasm/world/glue";
import godAddress from "../../wasm/world/god.lzma?url";
import panelsAddress from "../../wasm/world/panels.lzma?url";
import type * as Engine from "../../wasm/world/types";
import villageAddress from "../../wasm/world/village.lzma?url";
import worldAddress from "../../wasm/world/world.lzma?url";
import { breathe } from "./breath";
import { compileBytes, download } from "./download";
import { messageOf } from "./message";

/** One instance of the engine, with memory of its own. */
export type Instance = typeof Engine & {
  /** Fetches and links what `lackIn` names, and whatever comes before it. */
  supply(lack: string): Promise<void>;
  /** Supplies a `run`. Its world sets this. */
  found(): Promise<unknown>;
};

/** The instalments after the first, in order. */
const LATER = [
  { name: "panels", address: panelsAddress },
  { name: "god", address: godAddress },
  { name: "world", address: worldAddress },
  { name: "exports", address: exportsAddress },
];

/** The page's downloads, which all its elements share. */
const shared = new Map<string, unknown>();

/** However many ask, the work is done once. A failure is not kept. */
function once<T>(done: Map<string, unknown>, key: string, work: () => Promise<T>): Promise<T> {
  if (!done.has(key)) {
    const working = work();
    working.catch(() => done.delete(key));
    done.set(key, working);
  }
  return done.get(key) as Promise<T>;
}

/** Downloads by their addresses, as a worker can be sent them. */
export type Loan = [string, unknown][];

/** Those that have arrived. A worker then compiles nothing, and shares the page's optimised code. */
export async function lend(): Promise<Loan> {
  const arrived = async ([key, coming]: [string, unknown]): Promise<Loan> =>
    Promise.race([coming, undefined]).then(
      (it) => (it ? [[key, it]] : []),
      () => [],
    );
  return (await Promise.all([...shared].map(arrived))).flat();
}

export function borrow(loan: Loan): void {
  for (const [key, it] of loan) shared.set(key, Promise.resolve(it));
}

/** Fetches a packed module. Each is unpacked in an instance of its own, which is then let go. */
export function compile(url: string): Promise<WebAssembly.Module> {
  return once(shared, url, async () => {
    const unpacking = once(shared, unpackerAddress, async () =>
      compileBytes(unpackerAddress, await download(unpackerAddress)),
    );
    const [packed, module] = await Promise.all([download(url), unpacking]);
    const instance = unpackerGlue();
    await instance({ module_or_path: module });
    const unpacker = new instance.Unpacker(packed);
    while (unpacker.work()) await breathe();
    return compileBytes(url, unpacker.contents());
  });
}

/** A new instance, with only the first instalment. */
export async function engine(): Promise<Instance> {
  const instance = glue();
  const first = await instance({ module_or_path: await compile(villageAddress) });
  const linked: WebAssembly.Imports = { village: first as unknown as WebAssembly.Exports };
  const linking = new Map<string, unknown>();

  const link = async (index: number): Promise<void> => {
    const instalment = LATER[index];
    if (!instalment) return;
    const { name, address } = instalment;
    await once(linking, name, async () => {
      const [module] = await Promise.all([compile(address), link(index - 1)]);
      linked[name] = (await WebAssembly.instantiate(module, linked)).exports;
      instance.receive(name);
    });
  };
  const supply = async (lack: string): Promise<void> => {
    if (lack !== "earth") return link(LATER.findIndex(({ name }) => name === lack));
    const layers = once(shared, earthAddress, () => download(earthAddress));
    const [file] = await Promise.all([layers, supply("world")]);
    instance.supplyEarth(file);
    await breathe();
  };
  return Object.assign(instance, { supply }) as unknown as Instance;
}

/** Does something, and whenever it is refused for want of a file, fetches that and does it again. */
export async function supplied<T>(
  instance: Instance,
  action: () => T,
  show?: (coming: Promise<unknown>) => Promise<unknown> | undefined,
): Promise<Awaited<T>> {
  for (const fetched = new Set<string>(); ;) {
    try {
      return await action();
    } catch (error) {
      const lack = instance.lackIn(messageOf(error));
      // A user's own text, quoted in a refusal, can hold the same words.
      if (!lack || fetched.has(lack)) throw error;
      // The rules may change while a run is founded, so that another is needed.
      if (lack !== "run") fetched.add(lack);
      const coming = lack === "run" ? instance.found() : instance.supply(lack);
      await (show?.(coming) ?? coming);
    }
  }
}
