import type { Preview } from "../../wasm/import/types";
import { canStartWorker } from "../element/addresses";
import { readHere } from "./importer";
import workerAddress from "./worker?worker&url";

/** Reads a layer's file, in a worker if one can be had, so that a large one does not hold up the page. */
export async function readLayer(
  signal: AbortSignal,
  ...asked: Parameters<typeof readHere>
): Promise<Preview> {
  if (!canStartWorker(workerAddress)) return readHere(...asked);
  const worker = new Worker(workerAddress, { type: "module" });
  const answer = await new Promise<Preview | string | undefined>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve(undefined);
    worker.postMessage(asked);
  }).finally(() => worker.terminate());
  if (typeof answer === "string") throw new Error(answer);
  return answer ?? readHere(...asked);
}
