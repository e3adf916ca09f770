import { glue } from "../../wasm/glue";
import address from "../../wasm/hexfolk.wasm?url";

/** One instance of the engine, with memory of its own. */
export type Instance = ReturnType<typeof glue>;

let compiled: Promise<WebAssembly.Module> | undefined;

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

/** However many elements a page has, the module is downloaded and compiled once. */
export async function instantiate(): Promise<Instance> {
  // Compiling from bytes, unlike streaming, works whatever content type the host sends.
  compiled ??= download(address).then(WebAssembly.compile);
  const module = await compiled.catch((error: unknown) => {
    compiled = undefined;
    throw error;
  });
  const instance = glue();
  await instance({ module_or_path: module });
  return instance;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
