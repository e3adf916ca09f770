/** How many times larger the globe grows as it is dived into. */
const ZOOM = 9;

const TIMING = { duration: 700, easing: "cubic-bezier(0.5, 0, 0.6, 1)" };

/**
 * Shows a change of scale as a move toward a place on the map or away from it, by a copy of the
 * old picture over the new. It must be called before the new one is drawn.
 */
export function dive(canvas: HTMLCanvasElement, [x, y]: [number, number], down: boolean): void {
  const { width, height } = canvas;
  if (!canvas.isConnected || width * height === 0) return;
  const old = Object.assign(document.createElement("canvas"), {
    width,
    height,
    ariaHidden: "true",
  });
  const context = old.getContext("2d");
  // Rounding it in the animation would have the page paint it again in every frame.
  if (!down) {
    context?.ellipse(width / 2, height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
    context?.clip();
  }
  context?.drawImage(canvas, 0, 0);
  old.style.cssText = `pointer-events:none;transform-origin:${x}px ${y}px`;
  canvas.after(old);
  const frames = { scale: [1, down ? ZOOM : 0.01], opacity: [1, 1, 0] };
  const remove = (): void => old.remove();
  old.animate(frames, TIMING).finished.then(remove, remove);
}
