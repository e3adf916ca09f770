import type { World } from "../element/world";

/** A `warning` event's detail. */
export interface Foretold {
  message: string;
  name: string;
  step: number;
}

/** Keeps the God looking ahead, passes on each new warning, and sends off its requests. */
export function keepWatch(world: World, warn: (detail: Foretold) => void): void {
  let announced = 0;
  const look = (): void => {
    if (!world.alive) return;
    const request = world.player.godRequest();
    if (request) world.attempt(async () => (await import("./courier")).carry(world, request));
    const { cry, count } = world.player.godHerald();
    if (!cry || count === announced) return;
    announced = count;
    warn({ message: cry.headline, name: cry.name, step: cry.step });
  };
  world.watchers.add(look);
  look();
}
