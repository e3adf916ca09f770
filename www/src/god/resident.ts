import { Wllama } from "@wllama/wllama";
import runtime from "@wllama/wllama/esm/wasm/wllama.wasm?url";
import type { Post } from "./courier";

/** Tokens of context: room for the digest, the tools and a few look-ups. */
const CONTEXT = 4096;

export interface Resident {
  post: Post;
  close(): Promise<void>;
}

/** Starts a GGUF model in a worker, from a file or an address. The browser keeps a download. */
export async function start(
  source: File | string,
  onProgress: (loaded: number, total: number) => void,
  signal: AbortSignal,
): Promise<Resident> {
  const silent = (): void => undefined;
  const logger = { debug: silent, log: silent, warn: silent, error: silent };
  const model = new Wllama({ default: new URL(runtime, location.href).href }, { logger });
  // Otherwise it would fetch a fallback build from a third party.
  model.setCompat(null);
  try {
    await (typeof source === "string"
      ? model.loadModelFromUrl(source, {
          n_ctx: CONTEXT,
          signal,
          progressCallback: ({ loaded, total }) => onProgress(loaded, total),
        })
      : model.loadModel([source], { n_ctx: CONTEXT }));
    signal.throwIfAborted();
  } catch (error) {
    await model.exit().catch(silent);
    throw error;
  }

  // Its chunks are framed as a server's are, so that the God reads both alike.
  const post: Post = async ({ body }, abortSignal) => {
    const events = new ReadableStream<string>({
      async start(stream) {
        const onData = (chunk: unknown): void =>
          stream.enqueue(`data: ${JSON.stringify(chunk)}\n\n`);
        await model.createChatCompletion({ ...JSON.parse(body), abortSignal, onData });
        stream.close();
      },
    });
    return new Response(events.pipeThrough(new TextEncoderStream()));
  };
  return { post, close: () => model.exit() };
}
