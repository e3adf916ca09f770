import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { base } from "../style/base";
import { choiceField, Form, formStyles } from "./form";
import { withDecimalPoint } from "./numbers";

const NOISE = "village.noise";

/** The top of the dial. The field beside it takes more. */
const LOUDEST = 40;

const RESOLUTIONS: [string, string][] = [
  ["2", "5,882 hexes"],
  ["3", "41,162 hexes"],
  ["4", "288,122 hexes"],
];

/** The formulas of a turn that most often want changing. */
const RULES: [string, string][] = [
  ["Growth", "world.populations.size.formula"],
  ["Migration", "world.migration.score"],
  ["Joins", "world.join.when"],
  ["Splits", "world.split.when"],
];

function pathsIn(value: unknown, path: string): string[] {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return [path];
  return Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, `${path}.${key}`));
}

/** A formula as its plain lines, and anything else as JSON. */
function editable(json: string | undefined, path: string): string {
  const lines = [JSON.parse(json ?? '""')].flat();
  const formula = !path.endsWith(".colours") && lines.every((line) => typeof line === "string");
  return formula && lines.length > 0 ? lines.join("\n") : (json ?? "");
}

/** The common settings by name, and any other by its path. Each change is a command. */
@customElement("hexfolk-settings")
export class Settings extends Form {
  static override styles = [base, formStyles];

  @state() private path = "";
  @state() private paths: string[] = [];

  private change(path: string, typed: string): void {
    this.world.player.set(`${path}=${withDecimalPoint(typed)}`);
  }

  private changer(group: string, path: string): (event: Event) => void {
    return ({ target }) =>
      this.apply(group, () => this.change(path, (target as HTMLInputElement).value));
  }

  private number(group: string, path: string, label: string): TemplateResult {
    return html`<label class="spread">${label}<input class="field number" inputmode="decimal"
      .value=${this.world.player.setting(path) ?? ""} @change=${this.changer(group, path)}></label>`;
  }

  private listPaths(): void {
    const { player, controls } = this.world;
    this.paths = pathsIn(JSON.parse(player.setting(controls.scale) ?? "{}"), controls.scale);
  }

  private choose(path: string): void {
    this.path = path;
  }

  private village(): TemplateResult {
    return html`
      ${this.number("noise", NOISE, "Noise")}
      <div class="spread"><input type="range" aria-label="Noise dial" max=${LOUDEST}
        .value=${this.world.player.setting(NOISE) ?? "0"} @change=${this.changer("noise", NOISE)}></div>
      <p class="note">The most that chance adds to a score, or takes off it.</p>
      ${this.refusalIn("noise")}
      <div class="spread part"><h3>Founders</h3><p class="note">A change starts a new run</p></div>
      ${this.number("set-up", "village.people", "People per settlement")}
      ${this.number("set-up", "village.settlements", "Settlements")}`;
  }

  private globe(): TemplateResult {
    const path = "world.resolution";
    return html`
      <div class="spread"><h3>Set-up</h3><p class="note">A change starts a new run</p></div>
      <div @change=${this.changer("set-up", path)}>
        ${choiceField("Globe", "resolution", RESOLUTIONS, this.world.player.setting(path))}
      </div>`;
  }

  private rules(): TemplateResult {
    return html`<div class="segments" role="group" aria-label="Rules">
      ${RULES.map(
        ([label, path]) => html`<button type="button" aria-pressed=${path === this.path}
          @click=${() => this.choose(path)}>${label}</button>`,
      )}
    </div>`;
  }

  protected override render(): TemplateResult {
    const globe = this.world.controls.scale === "world";
    const value = editable(this.world.player.setting(this.path.trim()), this.path);
    return html`
      ${globe ? this.globe() : this.village()}${this.refusalIn("set-up")}
      <form class="stack part"
        @submit=${this.onFields("any", (field) => this.change(this.path, field("value")))}>
        <h3>Any setting</h3>
        ${globe ? this.rules() : nothing}
        <input class="field code" aria-label="Path" placeholder="Its path" required list="paths"
          autocapitalize="off" spellcheck="false" .value=${this.path} @focus=${this.listPaths}
          @input=${({ target }: Event) => this.choose((target as HTMLInputElement).value)}>
        <datalist id="paths">${this.paths.map((path) => html`<option>${path}</option>`)}</datalist>
        <textarea class="field code" name="value" aria-label="Value" rows=${value.length > 60 ? 11 : 3}
          required placeholder="A number, a formula or JSON" autocapitalize="off" spellcheck="false"
          .value=${value}></textarea>
        ${this.refusalIn("any")}
        <button class="outlined">Apply</button>
      </form>`;
  }
}
