import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { base } from "../style/base";
import { choiceField, Form, formStyles } from "./form";
import { countIn, numberIn } from "./typed";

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

  private changer(group: string, path: string, label: string): (event: Event) => void {
    const read = group === "noise" ? numberIn : countIn;
    return ({ target }) =>
      this.apply(group, () => this.set(path, read((target as HTMLInputElement).value, label)));
  }

  private founders(path: string, label: string): TemplateResult {
    return html`<label class="spread">${label}<input class="field number" inputmode="numeric"
      .value=${this.world.player.setting(path) ?? ""} @change=${this.changer("set-up", path, label)}></label>`;
  }

  private village(): TemplateResult {
    const noise = this.world.player.setting(NOISE) ?? "0";
    const change = this.changer("noise", NOISE, "Noise");
    return html`
      <div class="spread">Noise
        <input type="range" class="slider" aria-label="Noise dial" max=${LOUDEST} .value=${noise} @change=${change}>
        <input class="field number" aria-label="Noise" inputmode="decimal" .value=${noise} @change=${change}></div>
      <p class="note">The most that chance adds to a score, or takes off it.</p>
      ${this.refusalIn("noise")}
      <div class="spread part"><h3>Founders</h3><p class="note">A change starts a new run</p></div>
      ${this.founders("village.people", "People per settlement")}
      ${this.founders("village.settlements", "Settlements")}`;
  }

  private globe(): TemplateResult {
    const path = "world.resolution";
    return html`
      <div class="spread"><h3>Set-up</h3><p class="note">A change starts a new run</p></div>
      <div @change=${this.changer("set-up", path, "Globe")}>
        ${choiceField("Globe", "resolution", RESOLUTIONS, this.world.player.setting(path))}
      </div>`;
  }

  protected override render(): TemplateResult {
    const globe = this.world.controls.scale === "world";
    return html`${globe ? this.globe() : this.village()}${this.refusalIn("set-up")}`;
  }
}
