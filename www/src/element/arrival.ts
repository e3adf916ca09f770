import { afterFrame } from "./breath";
import { refuseScript } from "./download";
import type { Instance } from "./instance";
import type { World } from "./world";

/** How many frames the controls wait for a picture that may be out of sight. */
const MOST_FRAMES = 10;

/** Kept once a playing world has drawn a step, so that nothing competes with its first frames. */
export async function firstMovement(world: World): Promise<void> {
  const { step: opening } = world.player.controls();
  for (let frame = 0; frame < MOST_FRAMES && world.alive && !document.hidden; frame++) {
    const { playing, step } = world.player.controls();
    if (!playing || step !== opening) return;
    await afterFrame();
  }
}

/** Fetches the panels and the engine's code for them. */
export async function fetchControls(instance: Instance): Promise<void> {
  await Promise.all([instance.supply("panels"), import("../panels/controls").catch(refuseScript)]);
}
