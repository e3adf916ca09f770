import type { ModelRequest } from "../../wasm/world/types";
import { messageOf } from "../element/message";
import type { World } from "../element/world";

/** Sends a request, and gives the answer as `fetch` does. */
export type Post = (request: ModelRequest, signal: AbortSignal) => Promise<Response>;

/** The model that runs in the page, for each world that has one. */
export const residents = new WeakMap<World, Post>();

const overHttp: Post = ({ address = "", headers, body }, signal) =>
  // A redirect would take the key to an address that the user never typed.
  fetch(address, { method: "POST", headers, body, signal, redirect: "error", credentials: "omit" });

/** Carries one request, and hands the God whatever comes of it. */
export async function carry(world: World, request: ModelRequest): Promise<void> {
  const { player } = world;
  const { id, address, delay, patience } = request;
  const stop = new AbortController();
  const wanted = (): boolean => world.alive && player.godHerald().awaited === id;
  const review = (): void => void (wanted() || stop.abort());
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => wanted() && player.godHearFailure(id), patience * 1000);
  };

  world.watchers.add(review);
  try {
    await new Promise((resolve) => setTimeout(resolve, delay * 1000));
    const post = address ? overHttp : residents.get(world);
    if (!post) throw new Error("it is not loaded");
    if (!wanted()) return;
    wait();
    const response = await post(request, stop.signal);
    player.godHearStatus(id, response.status, response.headers.get("retry-after"));
    const reader = response.body?.getReader();
    while (wanted()) {
      wait();
      player.godHearBytes(id, (await reader?.read())?.value);
    }
  } catch (error) {
    if (wanted()) player.godHearFailure(id, messageOf(error));
  } finally {
    clearTimeout(timer);
    world.watchers.delete(review);
    stop.abort();
  }
}
