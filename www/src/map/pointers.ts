import type { World } from "../element/world";

/** The wheel travel, in px, that doubles the scale. A trackpad's pinch reports far less. */
const WHEEL_DOUBLING = 400;
const PINCH_DOUBLING = 80;

/** The most travel that one event counts for, so that Ctrl with a notched wheel does not leap. */
const PINCH_NOTCH = 30;

const LINE_HEIGHT = 32;

/** A touch that moves further than this many px is a drag, which no click follows. */
const TAP_TRAVEL = 24;

/** The player tells taps from drags; this only hands it the events. A second canvas only moves the map. */
export function forwardPointers(
  world: World,
  ownsWheel: () => boolean,
  signal: AbortSignal,
  canvas = world.canvas,
): void {
  const { player } = world;
  let [pressedX, pressedY, travelled] = [0, 0, 0];
  const acts = (button: number): boolean => button === 0 && canvas === world.canvas;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => canvas.addEventListener(type, listener, { signal, passive: false });

  on("pointerdown", ({ pointerId, offsetX, offsetY, button }) => {
    world.toasts.dismiss(({ kind }) => kind === "error");
    canvas.setPointerCapture(pointerId);
    [pressedX, pressedY] = [offsetX, offsetY];
    player.press(pointerId, offsetX, offsetY, acts(button));
  });
  on("pointermove", ({ pointerId, offsetX, offsetY }) => {
    const cursor = player.slide(pointerId, offsetX, offsetY);
    if (canvas === world.canvas) canvas.style.cursor = cursor;
  });
  on("pointerup", ({ pointerId, pointerType, button, offsetX, offsetY }) => {
    travelled = Math.hypot(offsetX - pressedX, offsetY - pressedY);
    if (acts(button)) player.release(pointerId, pointerType === "touch");
    else player.leave(pointerId);
  });
  // A tap may move the controls, and the click that follows it would press what is then under the finger.
  on("touchend", (event) => {
    if (!event.cancelable || travelled > TAP_TRAVEL) return;
    event.preventDefault();
    world.canvas.parentElement?.focus({ preventScroll: true, focusVisible: false });
  });
  on("contextmenu", (event) => event.preventDefault());
  on("pointercancel", ({ pointerId }) => player.leave(pointerId));
  on("pointerleave", ({ pointerId }) => player.leave(pointerId));

  on("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey && !ownsWheel()) return;
    event.preventDefault();
    const travel =
      event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_HEIGHT);
    const doublings = event.ctrlKey
      ? Math.max(-PINCH_NOTCH, Math.min(travel, PINCH_NOTCH)) / PINCH_DOUBLING
      : travel / WHEEL_DOUBLING;
    player.zoom(2 ** -doublings, event.offsetX, event.offsetY);
  });
}
