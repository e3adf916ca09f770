// Whoever reads these messages has usually just put Hexfolk on a page, so each says what to fix.

import { messageOf } from "./message";

const COPY = "Copy all of Hexfolk's files into one folder, and keep their names.";

function failure(url: string, cause: unknown, advice = ""): Error {
  return new Error(`Could not load ${url}: ${messageOf(cause)}\n\n${advice}`.trim(), { cause });
}

/** A browser does not tell a script which of these it was. */
function blocked(url: string, directive: string): string {
  const { origin } = new URL(url, location.href);
  return (
    `If the network is up, allow ${origin} in the ${directive} of this page's ` +
    "Content-Security-Policy. Another origin must also send Access-Control-Allow-Origin."
  );
}

/** Fetches a file whole. A failure names the address, which the browser's own error does not. */
export async function download(url: string, ifMissing = COPY): Promise<Uint8Array<ArrayBuffer>> {
  const refuse = (cause: unknown): never => {
    throw failure(url, cause, blocked(url, "connect-src"));
  };
  const response = await fetch(url).catch(refuse);
  const { ok, status, headers } = response;
  if (!ok) throw failure(url, `the server answered ${status}`, status < 500 ? ifMissing : "");
  const bytes = new Uint8Array(await response.arrayBuffer().catch(refuse));
  // Many hosts answer with their front page for a file that they lack.
  const markup = new TextDecoder().decode(bytes.subarray(0, 64)).trimStart().startsWith("<");
  if (markup) {
    throw failure(
      url,
      `the server sent a web page (${headers.get("content-type") ?? "of no type"})`,
      ifMissing,
    );
  }
  return bytes;
}

/** Compiling from bytes, unlike streaming, works whatever content type the host sends. */
export async function compileBytes(url: string, bytes?: Uint8Array): Promise<WebAssembly.Module> {
  const again = "Upload it again, as a binary file.";
  if (!bytes) throw failure(url, "the file is damaged", again);
  try {
    return await WebAssembly.compile(bytes as Uint8Array<ArrayBuffer>);
  } catch (cause) {
    const allow =
      "Add 'wasm-unsafe-eval' to the script-src of this page's Content-Security-Policy.";
    const sound = WebAssembly.validate(bytes as Uint8Array<ArrayBuffer>);
    throw failure(url, cause, sound ? allow : `${again} The browser needs WebAssembly with SIMD.`);
  }
}

/** For one of Hexfolk's later scripts, whose address only the browser's message has. */
export function refuseScript(cause: unknown): never {
  const advice = `${COPY} Serve .js files with the MIME type text/javascript.`;
  throw failure("a script", cause, `${advice} ${blocked(import.meta.url, "script-src")}`);
}
