// The map as a still and as a clip. The player draws them; this only hands them to the encoders.

import { breathe } from "../element/breath";
import type { World } from "../element/world";
import { CREDIT, showsEarth } from "../panels/credit";

/** The most pixels along either side of a clip, which is encoded as it plays. */
const LONGEST_SIDE = 1280;
const BITS_PER_SECOND = 5e6;

/** The fewest milliseconds between a clip's frames, which makes 30 a second at 60 or 120 Hz. */
const FRAME = 30;

function creditFor(world: World): string {
  return showsEarth(world) ? CREDIT : "";
}

/** A PNG. If it is `labelled`, it has names, the title, the date and the legend. */
export async function picture(
  world: World,
  width: number,
  height: number,
  labelled: boolean,
  signal?: AbortSignal,
): Promise<Blob> {
  await world.instance.supply("exports");
  const canvas = document.createElement("canvas");
  // The Earth's data may not be shown without its credit.
  const credit = labelled || showsEarth(world) ? creditFor(world) : undefined;
  await world.work(world.player.drawStill(canvas, width, height, labelled, credit), signal);
  await breathe();
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("The browser could not make a picture that large; try a smaller one.");
  return png;
}

/** Films the map playing at its present speed, and then returns to where it was. */
export async function clip(
  world: World,
  seconds: number,
  report: (done: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  await world.instance.supply("exports");
  const { player, canvas: map } = world;
  const { step } = player.controls();
  const film = document.createElement("canvas");
  const scale = Math.min(1, LONGEST_SIDE / Math.max(map.width, map.height));
  // Encoders want even sides.
  film.width = 2 * Math.ceil((scale * map.width) / 2);
  film.height = 2 * Math.ceil((scale * map.height) / 2);
  const context = film.getContext("2d");
  const recorder = new MediaRecorder(film.captureStream(), {
    videoBitsPerSecond: BITS_PER_SECOND,
  });
  const recording = new Promise<Blob>((resolve) => {
    recorder.ondataavailable = ({ data }) => resolve(data);
  });

  recorder.start();
  player.setPlaying(true);
  try {
    const began = performance.now();
    for (let time = began; time < began + 1000 * seconds;) {
      signal.throwIfAborted();
      context?.drawImage(map, 0, 0, film.width, film.height);
      player.drawPlate(film, creditFor(world));
      report((time - began) / 1000 / seconds);
      const due = time + FRAME;
      while (time < due) time = await new Promise<number>(requestAnimationFrame);
    }
  } finally {
    recorder.stop();
    // Going back copies the whole state.
    await world.lull();
    world.goTo(step);
  }
  await world.arrived();
  const video = await recording;
  if (video.size === 0) throw new Error("The browser recorded nothing; keep this tab in view.");
  return video;
}
