import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, query } from "lit/decorators.js";
import type { Side } from "../../wasm/world/types";
import type { World } from "../element/world";
import { forwardPointers } from "../map/pointers";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { people } from "./numbers";
import { Panel } from "./panel";

const canvases = new WeakMap<World, HTMLCanvasElement>();

function canvasOf(world: World): HTMLCanvasElement {
  const canvas = canvases.get(world) ?? document.createElement("canvas");
  canvases.set(world, canvas);
  return canvas;
}

/** Plays a branch beside the present one. */
export function compareWith(world: World, branch: number): void {
  world.player.compare(branch, canvasOf(world));
}

/** Two branches side by side. The map itself is fitted behind the first pane. */
@customElement("hexfolk-compare")
export class Compare extends Panel {
  static override styles = [
    base,
    css`
      :host { container: panes / size; }
      .panes { display: grid; grid-template: 1fr / 1fr 1fr; gap: 8px; height: 100%; }
      /* The dials and the God's warnings lie at the bottom left, and so does the branch that they are about. */
      @container panes (aspect-ratio < 1.15) { .panes { grid-template: 1fr 1fr / 1fr; } .first { order: 1; } }
      .pane { container-type: inline-size; position: relative; min-width: 0; overflow: hidden; border-radius: 16px; }
      .first { outline: 2px solid var(--accent); outline-offset: -2px; }
      canvas { position: absolute; width: 100%; height: 100%; cursor: grab; touch-action: none; }
      canvas, .card { pointer-events: auto; }
      .card { position: absolute; top: 8px; left: 8px; display: flex; align-items: center; gap: 0 8px; }
      .card { min-height: 32px; max-width: calc(100% - 16px); padding-left: 12px; white-space: nowrap; }
      .first .card { padding-right: 12px; }
      .note { min-width: 0; overflow: hidden; text-overflow: ellipsis; }
      .square { color: var(--muted); }
      .square + .square { margin-left: -8px; }
      .stroke { flex: none; width: 16px; border-top: 2px dashed var(--data); }
      .first .stroke { border-top-style: solid; }
      @container (width < 260px) { .note, .stroke { display: none; } .square { width: 36px; height: 36px; } }
    `,
  ];

  @query(".first") private first!: HTMLElement;
  private listening: AbortController | undefined;

  private readonly sizes = new ResizeObserver(() => {
    const { width, height, y } = this.first.getBoundingClientRect();
    const top = this.offsetTop + y - this.getBoundingClientRect().y;
    this.world.confine({ left: this.offsetLeft, top, width, height });
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.listening = new AbortController();
    forwardPointers(this.world, () => true, this.listening.signal, canvasOf(this.world));
    this.updateComplete.then(() => this.first && this.sizes.observe(this.first));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.listening?.abort();
    this.sizes.disconnect();
    this.world.confine(undefined);
  }

  protected override gone(): void {
    this.world.attempt((player) => player.stopComparing());
  }

  private label({ id }: Side, note: string): TemplateResult {
    return html`<span class="stroke"></span><b>Branch ${id}</b><span class="note number">${note}</span>`;
  }

  protected override render(): TemplateResult | typeof nothing {
    const { world } = this;
    const { player } = world;
    const [own, other] = player.sides();
    if (!own || !other) return nothing;
    const same = own.people === other.people && player.sidesAgree() ? ", identical" : "";
    const note =
      other.step === own.step ? people(other.people) + same : `at ${player.date(other.step)}`;
    return html`<div class="panes">
      <div class="pane first"><p class="card">${this.label(own, people(own.people))}</p></div>
      <section class="pane" aria-label="Branch ${other.id}">${canvasOf(world)}
        <div class="card">${this.label(other, note)}
          <button class="square" aria-label="Swap the branches" title="Act on this one instead"
            @click=${() => world.attempt(() => player.tradePlaces())}>${icon("swap", 17)}</button>
          <button class="square" aria-label="Stop comparing"
            @click=${() => player.stopComparing()}>${icon("close", 17)}</button>
        </div>
      </section>
    </div>`;
  }
}
