import address from "../../wasm/import/import.wasm?url";
import type { Options, Preview } from "../../wasm/import/types";
import { instantiate } from "./instance";

/** Reads a layer in an instance of its own, which a large file can swell and which is then let go. */
export async function readLayer(
  file: Blob,
  options: Options,
  resolution: number,
): Promise<Preview> {
  const importer = await instantiate(address, import("../../wasm/import/glue"));
  return importer.read(new Uint8Array(await file.arrayBuffer()), options, resolution);
}
