import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { Legend } from "../../wasm/world/types";
import { base } from "../style/base";
import { choiceField, Form, formStyles, numberField } from "./form";
import "../layer/import";
import { numberIn } from "./typed";
import "./properties";

const WIDEST = 12;

/** The map editor, at either scale. */
@customElement("hexfolk-paint")
export class Paint extends Form {
  static override styles = [base, formStyles];

  @state() private property = "terrain";
  @state() private smoothing = false;
  @state() private radius = 1;
  /** The property that the brush was last made for. */
  private held: string | undefined;

  private readonly hold = this.onFields("brush", (field) => {
    const { player } = this.world;
    this.radius = Number(field("radius"));
    // While a value is refused, a stroke must not lay down the one before.
    player.setTool("inspect");
    const brush = {
      property: this.held ?? this.property,
      radius: this.radius,
      label: this.smoothing ? undefined : field("label") || undefined,
      number: this.smoothing || field("label") ? undefined : numberIn(field("number"), "Value"),
    };
    player.setTool({ brush });
  });

  protected override updated(changed: Map<PropertyKey, unknown>): void {
    const shown = this.legend().name;
    if (shown === this.held && !changed.has("smoothing")) return;
    if (shown !== this.held) {
      // The map shows terrain as it is; any other property is painted in its own colours.
      this.world.attempt((player) => player.setOverlay(shown === "terrain" ? undefined : shown));
    }
    this.held = shown;
    this.renderRoot.querySelector("#brush")?.dispatchEvent(new Event("input"));
  }

  /** That of terrain, which is always first, once the chosen property is gone. */
  private legend(all: Legend[] = this.world.player.legends().hexes): Legend {
    return all.find(({ name }) => name === this.property) ?? (all[0] as Legend);
  }

  private choose(property: string): void {
    this.property = property;
  }

  private mode(label: string, smoothing: boolean): TemplateResult {
    const choose = (): void => {
      this.smoothing = smoothing;
    };
    return html`<button aria-pressed=${this.smoothing === smoothing} @click=${choose}>${label}</button>`;
  }

  private value({ labels, unit, range }: Legend): TemplateResult {
    if (labels.length === 0) {
      return numberField(
        unit ? `Value (${unit})` : "Value",
        "number",
        (range[0] + range[1]) / 2,
        true,
      );
    }
    const choices = labels.map((label): [string, string] => [label, label]);
    return choiceField("Value", "label", choices, labels.at(-1));
  }

  protected override render(): TemplateResult {
    const { world } = this;
    const { scale } = world.controls;
    const all = world.player.legends().hexes;
    const legend = this.legend(all);
    const choices = all.map(({ name, label }): [string, string] => [name, label]);
    return html`
      <div @change=${({ target }: Event) => this.choose((target as HTMLSelectElement).value)}>
        ${keyed(all.length, choiceField("Property", "property", choices, legend.name))}
      </div>
      <div class="segments" role="group" aria-label="Brush">
        ${this.mode("Fill", false)}${this.mode("Smooth", true)}
      </div>
      <form id="brush" class="stack" @input=${this.hold} @submit=${this.hold}>
        <div ?hidden=${this.smoothing}>${keyed(legend.name, this.value(legend))}</div>
        <label class="spread">Size
          <input type="range" class="slider" name="radius" aria-label="Brush size" max=${WIDEST} value="1">
          <span class="note number">${this.radius === 0 ? "One hex" : `${2 * this.radius + 1} across`}</span>
        </label>
        ${this.refusalIn("brush")}
      </form>
      <p class="note">Drag to paint. The right button or two fingers move the map.</p>
      <hexfolk-properties .world=${world} .legend=${legend}
        @add=${({ detail }: CustomEvent<string>) => this.choose(detail)}></hexfolk-properties>
      ${
        scale === "world"
          ? html`<hexfolk-import .world=${world}
            @add=${({ detail }: CustomEvent<string>) => this.choose(detail)}></hexfolk-import>`
          : nothing
      }`;
  }
}
