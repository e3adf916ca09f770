import { css, html, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { choiceField, Form, formStyles, numberField, textField } from "./form";
import { fine } from "./numbers";
import { countIn, numberIn } from "./typed";

/** A stop point as a scenario writes it. */
interface Stop {
  value?: string | number | string[];
  of?: string;
  above?: number;
  below?: number;
  outside?: number;
  step?: number;
  finite?: boolean;
}

const KINDS: [string, string][] = [
  ["above", "A value is above"],
  ["below", "A value is below"],
  ["outside", "A value leaves its range"],
  ["step", "A step is reached"],
  ["finite", "Any value is not finite"],
];

const LIMITS: Record<string, string> = { outside: "By percent", step: "Step" };

const COLLECTIONS: Record<string, string[]> = {
  village: ["people", "buildings", "nodes", "hexes"],
  world: ["populations", "identities", "hexes"],
};

function inWords({ value, of, above, below, outside, step, finite }: Stop): string {
  if (step !== undefined) return `At step ${fine(step)}`;
  if (finite !== undefined) return `Any value is infinite or not a number${finite ? "" : " (off)"}`;
  const limits = [
    above !== undefined && `above ${fine(above)}`,
    below !== undefined && `below ${fine(below)}`,
    outside !== undefined && `${fine(outside)}% outside its range`,
  ];
  const what = [value].flat().join(" ") + (of ? ` of any of the ${of}` : "");
  return `${what} is ${limits.filter(Boolean).join(" or ")}`;
}

/** The conditions that halt playing. */
@customElement("hexfolk-stops")
export class Stops extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      li p { min-width: 0; overflow-wrap: anywhere; }
      .square { margin-right: -8px; color: var(--muted); }
    `,
  ];

  @state() private kind = "above";

  private get path(): string {
    return `${this.world.controls.scale}.stops`;
  }

  private get stops(): Record<string, Stop> {
    return JSON.parse(this.world.player.setting(this.path) ?? "{}");
  }

  private readonly add = this.onFields("add", (field) => {
    const { kind, stops } = this;
    const read = kind === "step" ? countIn : numberIn;
    const limit = kind === "finite" || read(field("limit"), LIMITS[kind] ?? "Limit");
    const watched = { value: field("value") || undefined, of: field("of") || undefined };
    let name = kind;
    for (let count = 2; name in stops; count++) name = `${kind}_${count}`;
    this.set(this.path, { [name]: { ...watched, [kind]: limit } });
  });

  private chooseKind({ target }: Event): void {
    this.kind = (target as HTMLSelectElement).value;
  }

  private fields(): TemplateResult[] {
    const { kind } = this;
    const members = (COLLECTIONS[this.world.controls.scale] ?? []).map((name): [string, string] => [
      name,
      `Any of the ${name}`,
    ]);
    const watched = [
      textField("Value", "value", this.world.controls.scale === "world" ? "size" : "hunger"),
      choiceField("Of", "of", [["", "Whatever has it"], ...members]),
    ];
    if (kind === "finite") return [];
    return [
      ...(kind === "step" ? [] : watched),
      numberField(LIMITS[kind] ?? "Limit", "limit", "", !(kind in LIMITS)),
    ];
  }

  protected override render(): TemplateResult {
    const remove = (name: string): unknown =>
      this.apply("add", () => this.set(this.path, { [name]: null }));
    return html`
      <p class="note">Playing halts on the very step that one of these comes true.</p>
      <ul>
        ${Object.entries(this.stops).map(
          ([name, stop]) => html`<li class="spread"><p>${inWords(stop)}</p>
            <button class="square" aria-label="Remove ${name}" @click=${() => remove(name)}>
              ${icon("close", 16)}</button></li>`,
        )}
      </ul>
      <form class="stack part" @submit=${this.add}>
        <div @change=${this.chooseKind}>${choiceField("Stop when", "kind", KINDS)}</div>
        ${this.fields()}${this.refusalIn("add")}
        <button class="outlined">Add</button>
      </form>`;
  }
}
