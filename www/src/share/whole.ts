import { addressOf } from "../element/addresses";
import { breathe } from "../element/breath";
import { download } from "../element/download";
import type { World } from "../element/world";
import { escaped, tag } from "./snippets";

const SCRIPT_ID = "hexfolk-whole";

/** The element with every module inside it, as text that cannot end its own script tag. */
async function engineScript(): Promise<string> {
  // An exported page exports itself from its own copy.
  const own = document.getElementById(SCRIPT_ID)?.textContent;
  const script = own ?? new TextDecoder().decode(await download(addressOf("whole.js")));
  return script.replace(/<(?=\/script|!--)/gi, "\\x3C");
}

function dataAddress(bytes: BlobPart): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([bytes]));
  });
}

/** One HTML file that holds a save of this moment, and the engine that made it. */
export async function wholePage(world: World, signal: AbortSignal): Promise<Blob> {
  const saving = world.work<BlobPart>(world.player.save(), signal);
  const { title } = world.player.stakes();
  const [src, script] = await Promise.all([saving.then(dataAddress), engineScript()]);
  const head = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${tag("meta", { name: "hexfolk-site", content: addressOf("./") })}
<title>${escaped(title)}</title>
<link rel="icon" href="data:,">
<style>hex-folk { position: fixed; inset: 0 }</style>
<hex-folk controls="full" standalone src="`;
  const middle = `">This page needs JavaScript and WebAssembly.</hex-folk>
<script type="module" id="${SCRIPT_ID}">`;
  // Encoding the two long parts takes a while, so each has a frame of its own.
  const parts: BlobPart[] = [];
  for (const part of [head, src, middle, script, "</script>\n"]) {
    await breathe();
    parts.push(new Blob([part]));
  }
  return new Blob(parts);
}
