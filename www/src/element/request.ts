import type { Source } from "../../public/hexfolk";
import type { Opening } from "../../wasm/world/types";
import { download } from "./download";

/** Something to open: the parts of a link and perhaps a file that they override, or this run with another seed. */
export type Request = { opening: Opening; file?: Uint8Array } | { reseed: string };

/** The attributes that together say which run to open. */
export const RUN_ATTRIBUTES = ["scenario", "seed", "step", "link", "src", "set"] as const;

export type Attributes = Record<
  (typeof RUN_ATTRIBUTES)[number] | "select" | "overlay",
  string | null
>;

/** Just above the engine's own limit for a save. This one keeps a stray video from filling its memory. */
const LARGEST_FILE = 68_000_000;

/** A new line or `&` separates settings only before a path, so a value may hold either. */
const BETWEEN_SETTINGS = /\s*[&\n]\s*(?=[\w.-]+=)/;

/** The first is the selection, and the rest are shown beside it. */
export function subjectsIn(select: string | null): string[] {
  return [...new Set(select?.match(/[^\s,]+/g))];
}

export async function fromAttributes(given: Attributes, play?: boolean): Promise<Request> {
  const opening: Opening = {
    link: given.link ?? undefined,
    scenario: given.scenario ?? undefined,
    seed: given.seed?.toString(),
    step: given.step?.toString(),
    select: subjectsIn(given.select)[0],
    overlay: given.overlay || undefined,
    set: given.set?.trim() ? given.set.trim().split(BETWEEN_SETTINGS) : [],
    play,
  };
  const file = given.src ? await download(given.src, "Check the element's src.") : undefined;
  return { opening, file: file && (await bytesOf(file)) };
}

export async function fromSource(source: Source): Promise<Request> {
  if (typeof source === "string") return { opening: { link: source } };
  return { opening: {}, file: await bytesOf(source) };
}

async function bytesOf(source: Exclude<Source, string>): Promise<Uint8Array> {
  if (!(source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source))) {
    throw new TypeError(
      "load: expected a link, or the bytes of a save, a link file or a scenario file",
    );
  }
  const blob = new Blob([source as BlobPart]);
  if (blob.size > LARGEST_FILE) {
    throw new Error(
      `That file has ${Math.round(blob.size / 1e6)} MB, too many for a save or a scenario.`,
    );
  }
  return new Uint8Array(await blob.arrayBuffer());
}
