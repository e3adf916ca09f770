import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { HexFolkInterface } from "../../public/hexfolk";
import "../map/map";
import { core } from "../style/core";
import { frame } from "../style/frame";
import { Loader } from "./loader";
import { placeholder, withoutControls } from "./placeholder";
import { fromAttributes, fromSource, type Request, RUN_ATTRIBUTES, subjectsIn } from "./request";
import { ScriptedElement } from "./scripted";
import type { World } from "./world";

/** `<hex-folk>`: its attributes, and its life on a page. */
export class HexFolk extends ScriptedElement implements HexFolkInterface {
  static override styles = [core, frame];

  @property() scenario: string | null = null;
  @property() seed: string | null = null;
  @property() step: string | null = null;
  @property() link: string | null = null;
  @property() src: string | null = null;
  @property() set: string | null = null;
  @property() select: string | null = null;
  @property() overlay: string | null = null;
  @property({ reflect: true }) show: string | null = null;
  @property() until: string | null = null;
  @property({ type: Boolean }) loop = false;
  @property() speed: string | null = null;
  @property() dials: string | null = null;
  @property() poster: string | null = null;
  @property() alt: string | null = null;
  @property() theme: string | null = null;
  @property({ reflect: true }) controls: string | null = null;
  @property({ type: Boolean }) autoplay = false;
  @property({ type: Boolean, reflect: true }) standalone = false;

  private heeded = false;

  private readonly approach = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.open(),
    { rootMargin: "400px" },
  );

  override fire(type: string, detail?: unknown): void {
    // The theme follows the scale.
    if (type === "scale") this.requestUpdate();
    super.fire(type, detail);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.approach.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.approach.disconnect();
    // An element that is only being moved is back in the page by now, and keeps its world.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.loader.close();
      this.loader = new Loader(this);
      this.opening = undefined;
      this.requestUpdate();
    });
  }

  /** Runs as a property is set, so that `ready`, read on the next line, is for the new run. */
  override requestUpdate(...change: Parameters<ScriptedElement["requestUpdate"]>): void {
    super.requestUpdate(...change);
    const name = RUN_ATTRIBUTES.find((attribute) => attribute === change[0]);
    if (name && this[name] !== change[1] && this.opening) {
      this.opening = undefined;
      queueMicrotask(() => this.open());
    }
  }

  override adopt(world: World): void {
    world.attempt((player) => player.setSpeed(String(this.speed ?? 1)));
    if (this.until !== null || this.loop) this.bound(world);
    if (subjectsIn(this.select).length > 1) world.completion.then(() => this.accompany(world));
    if (this.dials !== null) this.turnDials(world);
    if (this.standalone) this.keep(world);
    if (this.heeded) world.attempt(() => world.summon());
  }

  /** A figure pays for forecasts only once someone listens for their warnings. */
  override addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void {
    super.addEventListener(type, listener, options);
    if (type !== "warning") return;
    this.heeded = true;
    const { world } = this.loader;
    world?.attempt(() => world.summon());
  }

  private bound(world: World): void {
    world.attempt((player) => player.setSpan(this.until?.toString(), this.loop));
  }

  private accompany(world: World): void {
    world.attempt(() => world.accompany(subjectsIn(this.select).slice(1)));
  }

  private turnDials(world: World): void {
    world.attempt((player) => player.setDials(this.dials));
  }

  /** Only the page's own element uses the browser's storage. */
  private keep(world: World): void {
    const bare = this.link === "#";
    world.attempt(async () => {
      await world.completion;
      const { revision } = world.player.stakes();
      await (await import("../kept/keeper")).keepRuns(world, bare, revision);
    });
  }

  protected override requestFromAttributes(): Promise<Request> {
    const calm = !this.standalone && matchMedia("(prefers-reduced-motion: reduce)").matches;
    return fromAttributes(this, calm ? false : this.autoplay || undefined);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { world } = this.loader;
    if (!world || !this.hasUpdated) return;
    if (changed.has("speed")) this.adopt(world);
    if (changed.has("dials")) this.turnDials(world);
    if (changed.has("until") || changed.has("loop")) this.bound(world);
    if (changed.has("overlay")) world.attempt((it) => it.setOverlay(this.overlay || undefined));
    if (changed.has("select")) {
      world.attempt((player) => player.select(subjectsIn(this.select)[0]));
      this.accompany(world);
    }
    if (changed.has("autoplay") && this.autoplay)
      world.attempt((player) => player.setPlaying(true));
  }

  protected override render(): TemplateResult {
    const { world, failure } = this.loader;
    const inSpace = world?.player.controls().scale === "world";
    const restart = (): unknown => this.openRequest(() => fromSource("#"));
    return html`<div class="frame" data-theme=${this.theme ?? (inSpace ? "dark" : nothing)}>
      ${world ? keyed(world, this.renderWorld(world)) : placeholder(this.still, failure, restart)}
    </div>`;
  }

  /** An image inside the element is the one poster that shows before any script has run. */
  private get still(): { poster: string | null; alt: string | null } {
    const image = this.querySelector("img");
    return { poster: this.poster ?? image?.src ?? null, alt: this.alt ?? image?.alt ?? null };
  }

  private renderWorld(world: World): TemplateResult {
    return html`
      <hexfolk-map .world=${world} .alt=${this.still.alt || null} ?standalone=${this.standalone}
        .narrating=${this.controls !== "none" || this.show !== null || subjectsIn(this.select).length > 1}></hexfolk-map>
      ${this.renderControls(world)}`;
  }

  private renderControls(world: World): TemplateResult | typeof nothing {
    const { loader } = this;
    if (!world.complete) {
      return loader.failure ? withoutControls(loader.failure, () => loader.retry()) : nothing;
    }
    return this.controls === "full"
      ? html`<hexfolk-app .world=${world}></hexfolk-app>`
      : html`<hexfolk-figure .world=${world} .bare=${this.controls === "none"} .show=${this.show}></hexfolk-figure>`;
  }
}
