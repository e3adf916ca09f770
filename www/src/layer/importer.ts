import address from "../../wasm/import/import.lzma?url";
import type { Options, Preview } from "../../wasm/import/types";
import { compile } from "../element/instance";

/** Reads a layer in an instance of its own, which a large file can swell and which is then let go. */
export async function readHere(file: Blob, options: Options, resolution: number): Promise<Preview> {
  const [module, { glue }] = await Promise.all([
    compile(address),
    import("../../wasm/import/glue"),
  ]);
  const importer = glue();
  await importer({ module_or_path: module });
  return importer.read(new Uint8Array(await file.arrayBuffer()), options, resolution);
}
