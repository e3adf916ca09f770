import { LitElement } from "lit";
import { property } from "lit/decorators.js";
import { afterFrame } from "../element/breath";
import type { World } from "../element/world";
import { keepingFocus } from "./focus";

/** Milliseconds of rendering in a row after which a part that is new waits for the next frame. */
const LONGEST_RUN = 6;

/** Renderings that are no further apart than this are in a row. */
const GAP = 2;

const run = { began: 0, ended: 0 };
let resting: Promise<void> | undefined;

function overdue(): boolean {
  const now = performance.now();
  if (now - run.ended > GAP) run.began = now;
  return now - run.began > LONGEST_RUN && !document.hidden;
}

function rest(): Promise<void> {
  resting ??= afterFrame().then(() => {
    [resting, run.ended] = [undefined, 0];
  });
  return resting;
}

/**
 * A part of the page that shows something of a world. Its first rendering costs many later ones, so
 * on a slow machine new parts appear over a few frames.
 */
export abstract class Paced extends LitElement {
  /** Never replaced: a new world gets new parts. */
  @property({ attribute: false }) world!: World;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // One that is only being moved with its element is back in the page by then.
    queueMicrotask(() => this.isConnected || this.gone?.());
  }

  /** Ends whatever must outlast a move of the element, but not the part's removal. */
  protected gone?(): void;

  /** A rendering that is due as a part leaves the page must not start work that nothing will stop. */
  protected override shouldUpdate(): boolean {
    return this.world.alive && this.isConnected;
  }

  protected override async scheduleUpdate(): Promise<void> {
    while (overdue() && !this.hasUpdated) await rest();
    keepingFocus(this, this.world, () => super.scheduleUpdate());
    run.ended = performance.now();
  }
}
