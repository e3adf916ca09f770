import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { messageOf } from "../element/instance";
import { base } from "../style/base";
import { withDecimalPoint } from "./numbers";
import { Panel } from "./panel";

const NOISE = "village.noise";

/** The top of the dial. The field beside it takes more. */
const LOUDEST = 40;

function pathsIn(value: unknown, path: string): string[] {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return [path];
  return Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, `${path}.${key}`));
}

/** The common settings by name, and any other by its path. Each change is a command. */
@customElement("hexfolk-settings")
export class Settings extends Panel {
  static override styles = [
    base,
    css`
      :host { display: grid; gap: 12px; }
      .field.number { width: 68px; text-align: right; }
      [type="range"] { flex: 1; min-width: 0; height: 32px; margin: 0; }
      [type="checkbox"] { width: 18px; height: 18px; margin: 7px 0; }
      .stack { gap: 6px; }
      .stack ~ .stack, form { padding-top: 12px; border-top: 1px solid var(--line); }
    `,
  ];

  @state() private path = "";
  @state() private paths: string[] = [];
  @state() private refusal: { group: string; message: string } | undefined;

  private change(group: string, path: string, typed: string): void {
    try {
      this.world.player.set(`${path}=${withDecimalPoint(typed)}`);
      this.refusal = undefined;
    } catch (error) {
      this.refusal = { group, message: messageOf(error) };
    }
  }

  private changer(group: string, path: string): (event: Event) => void {
    return ({ target }) => this.change(group, path, (target as HTMLInputElement).value);
  }

  private numberField(group: string, path: string, label: string): TemplateResult {
    return html`<input class="field number" inputmode="decimal" aria-label=${label}
      .value=${this.world.player.setting(path) ?? ""} @change=${this.changer(group, path)}>`;
  }

  private refusalIn(group: string): TemplateResult | typeof nothing {
    if (this.refusal?.group !== group) return nothing;
    return html`<p class="cause refusal" role="alert">${this.refusal.message}</p>`;
  }

  private submit(event: Event): void {
    event.preventDefault();
    const value = new FormData(event.target as HTMLFormElement).get("value");
    this.change("any", this.path, String(value));
  }

  private listPaths(): void {
    this.paths = pathsIn(JSON.parse(this.world.player.setting("village") ?? "{}"), "village");
  }

  private typePath({ target }: Event): void {
    this.path = (target as HTMLInputElement).value.trim();
  }

  protected override render(): TemplateResult {
    const { player, controls } = this.world;
    const founders = (path: string, label: string): TemplateResult =>
      html`<label class="spread">${label} ${this.numberField("founders", path, label)}</label>`;
    return html`
      <div class="stack">
        <h3>Noise</h3>
        <div class="spread">
          <input type="range" aria-label="Noise dial" max=${LOUDEST}
            .value=${player.setting(NOISE) ?? "0"} @change=${this.changer("noise", NOISE)}>
          ${this.numberField("noise", NOISE, "Noise")}
        </div>
        <p class="note">The most that chance adds to a score, or takes off it.</p>
        ${this.refusalIn("noise")}
      </div>
      <div class="stack">
        <div class="spread"><h3>Founders</h3><p class="note">A change starts a new run</p></div>
        ${founders("village.people", "People per settlement")}
        ${founders("village.settlements", "Settlements")}
        ${this.refusalIn("founders")}
      </div>
      <form class="stack" @submit=${this.submit}>
        <h3>Any setting</h3>
        <input class="field code" aria-label="Path" placeholder="village.think_every" required list="paths"
          autocapitalize="off" spellcheck="false" @focus=${this.listPaths} @input=${this.typePath}>
        <datalist id="paths">${this.paths.map((path) => html`<option>${path}</option>`)}</datalist>
        <textarea class="field code" name="value" aria-label="Value" rows="3" required
          placeholder="A number, a formula or JSON" autocapitalize="off" spellcheck="false"
          .value=${player.setting(this.path) ?? ""}></textarea>
        ${this.refusalIn("any")}
        <button class="outlined">Apply</button>
      </form>
      <div class="stack">
        <label class="spread">Shade unexplored land
          <input type="checkbox" .checked=${controls.fog} @change=${() => player.setFog(!controls.fog)}>
        </label>
      </div>`;
  }
}
