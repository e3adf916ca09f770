import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";

export interface Call {
  path: string;
  headers: IncomingHttpHeaders;
  body: { messages: { role: string; content: string }[] };
}

/** How to answer one call. */
export type Quirk = (response: ServerResponse, call: Call) => unknown;

/** A local server that stands in for a provider, and answers as it is told to. */
export interface Provider {
  address: string;
  calls: Call[];
  /** Each call takes the first. */
  script: Quirk[];
  close(): void;
}

export async function hostProvider(): Promise<Provider> {
  const [calls, script]: [Call[], Quirk[]] = [[], []];
  const server = createServer(async (request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-headers", "authorization, *");
    response.setHeader("access-control-expose-headers", "retry-after");
    if (request.method === "OPTIONS") return void response.end();
    const call = { path: request.url ?? "", headers: request.headers, body: await json(request) };
    calls.push(call as Call);
    await (script.shift() ?? failing(418, "nothing was scripted"))(response, call as Call);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { address, calls, script, close: () => server.close().closeAllConnections() };
}

export const event = (data: unknown): string => `data: ${JSON.stringify(data)}\n\n`;

export const delta = (part: unknown): string => event({ choices: [{ delta: part }] });

/** Streams as awkwardly as a provider may: a comment, null content, thinking, and pieces that split characters. */
function streaming(deltas: unknown[], finish_reason: string): Quirk {
  const opening = [{ role: "assistant", content: null }, { reasoning_content: "Let me think." }];
  const ending =
    event({ choices: [{ delta: {}, finish_reason }] }) + event({ choices: [], usage: {} });
  const events = [...opening, ...deltas].map(delta).join("");
  const bytes = Buffer.from(`: PROCESSING\n\n${events}${ending}data: [DONE]\n\n`);
  return async (response) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (let at = 0; at < bytes.length; at += 23) {
      response.write(bytes.subarray(at, at + 23));
      await setImmediate();
    }
    response.end();
  };
}

export function saying(text: string, finish = "stop"): Quirk {
  return streaming(
    text.split(/(?= )/).map((content) => ({ content })),
    finish,
  );
}

export const wishing = (...wishes: unknown[]): Quirk => saying(JSON.stringify({ wishes }));

export function calling(name: string, values: unknown): Quirk {
  const text = JSON.stringify(values);
  const pieces = [
    { index: 0, id: "call_1", function: { name, arguments: text.slice(0, 5) } },
    { index: 0, function: { arguments: text.slice(5) } },
  ];
  return streaming(
    pieces.map((piece) => ({ tool_calls: [piece] })),
    "tool_calls",
  );
}

export function failing(status: number, message: string): Quirk {
  return (response) =>
    response.writeHead(status, { "retry-after": "0" }).end(JSON.stringify({ error: { message } }));
}
