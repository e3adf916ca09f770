import { linkTo } from "../element/addresses";
import type { World } from "../element/world";

/** Hands a file to the browser to be downloaded. */
export function offerFile(name: string, contents: BlobPart, type: string): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([contents], { type }));
  anchor.download = name;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}

/** As in `the-town-day-3-14-20`. */
export function fileName({ player, clock }: World): string {
  const words = `${player.stakes().title.slice(0, 60)} ${clock.replace(/,(?=\d)/g, "")}`;
  return (words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
}

export function offerSave(world: World): void {
  world.attempt(async (player) => {
    const name = fileName(world);
    const bytes = await world.showing("save", world.work<BlobPart>(player.save()));
    offerFile(`${name}.hexfolk`, bytes, "application/octet-stream");
  });
}

/** The story of the run, or of one subject. */
export function offerStory(world: World, about?: string): void {
  const text = world.player.storyAsMarkdown(about, linkTo(""));
  offerFile(`${fileName(world)}.md`, text, "text/markdown");
}
