import type { World } from "../element/world";

const PAN = 60;

export const ZOOM = Math.SQRT2;

export const KEY_HELP: [keys: string, does: string][] = [
  ["Arrows", "move"],
  ["+ −", "zoom"],
  ["N P", "next, previous"],
  ["Enter", "select or place"],
  ["F", "follow"],
  ["Space", "play"],
  [", .", "step"],
  ["Ctrl+Z", "undo"],
  ["Esc", "let go"],
];

export function playOrPause({ player }: World): void {
  player.setPlaying(!player.controls().playing);
}

const KEYS: Record<string, (world: World) => void> = {
  arrowleft: ({ player }) => player.pan(PAN, 0),
  arrowright: ({ player }) => player.pan(-PAN, 0),
  arrowup: ({ player }) => player.pan(0, PAN),
  arrowdown: ({ player }) => player.pan(0, -PAN),
  "+": ({ player }) => player.zoom(ZOOM),
  "=": ({ player }) => player.zoom(ZOOM),
  "-": ({ player }) => player.zoom(1 / ZOOM),
  n: ({ player }) => player.selectNext(false),
  p: ({ player }) => player.selectNext(true),
  f: ({ player }) => player.follow(!player.controls().following),
  enter: ({ player }) => player.tapMiddle(),
  " ": playOrPause,
  ",": ({ player }) => player.stepBy(-1),
  ".": ({ player }) => player.stepBy(1),
  escape: ({ player }) => {
    const { seek, tool } = player.controls();
    if (seek) player.cancelSeek();
    else if (tool !== "inspect") player.setTool("inspect");
    else player.select();
  },
};

/** Undoes or redoes for Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y, unless a field has text of its own to undo. */
export function undoByKey(world: World, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const typing = (event.composedPath()[0] as Element).matches("textarea, input:not([type])");
  if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  world.attempt((player) => (key === "y" || event.shiftKey ? player.redo() : player.undo()));
}

/**
 * Keys act while the map has the focus or, if it owns the page, while nothing has. What
 * they select is `announce`d.
 */
export function forwardKeys(
  world: World,
  map: HTMLElement,
  ownsPage: () => boolean,
  announce: (words: string) => void,
  signal: AbortSignal,
): void {
  const press = (event: KeyboardEvent): void => {
    undoByKey(world, event);
    const action = KEYS[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    world.attempt((player) => {
      const before = player.controls().selected;
      action(world);
      if (player.controls().selected === before) return;
      const card = player.card();
      announce(card ? `${card.title}. ${card.subtitle}` : "Nothing is selected.");
    });
  };
  map.addEventListener("keydown", press, { signal });
  document.addEventListener(
    "keydown",
    (event) => ownsPage() && event.target === document.body && press(event),
    { signal },
  );
}
