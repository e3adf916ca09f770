import type { World } from "../element/world";

/** Keeps the player told of its size, its screen, and whether anyone can see it. */
export function forwardSurroundings(world: World, box: HTMLElement, signal: AbortSignal): void {
  let onScreen = false;
  const resize = (): unknown =>
    world.attempt((player) => player.resize(box.clientWidth, box.clientHeight, devicePixelRatio));
  const show = (): unknown =>
    world.attempt((player) => player.setVisible(onScreen && !document.hidden));

  const sizes = new ResizeObserver(resize);
  sizes.observe(box);
  const sightings = new IntersectionObserver((entries) => {
    onScreen = entries.at(-1)?.isIntersecting ?? false;
    show();
  });
  sightings.observe(box);
  document.addEventListener("visibilitychange", show, { signal });

  // Moving a window to another screen changes its pixel ratio but not its size.
  const watchRatio = (): void => {
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener("change", resize, { signal, once: true });
    ratio.addEventListener("change", watchRatio, { signal, once: true });
  };
  watchRatio();

  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const soothe = (): unknown => world.attempt((player) => player.setReducedMotion(calm.matches));
  calm.addEventListener("change", soothe, { signal });
  soothe();

  signal.addEventListener("abort", () => {
    sizes.disconnect();
    sightings.disconnect();
  });
}
