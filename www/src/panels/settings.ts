import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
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

/** The settings that most often want changing. Each change is a command. */
@customElement("hexfolk-settings")
export class Settings extends Form {
  static override styles = [base, formStyles];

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

  protected override render(): TemplateResult {
    const globe = this.world.controls.scale === "world";
    return html`${globe ? this.globe() : this.village()}${this.refusalIn("set-up")}`;
  }
}
