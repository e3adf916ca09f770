import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { base } from "../style/base";
import { Form, formStyles, numberField, textField } from "./form";
import { countIn } from "./typed";

/** Chooses who a tap on the globe puts there. */
@customElement("hexfolk-settle")
export class Settle extends Form {
  static override styles = [base, formStyles];

  private coloured = false;

  private readonly hold = this.onFields("newcomers", (field) => {
    // While a field is refused, a tap must not place what it held before.
    this.world.player.setTool("inspect");
    const population = {
      name: field("name") || undefined,
      colour: this.coloured ? field("colour") : undefined,
      size: field("size") ? countIn(field("size"), "People") : undefined,
    };
    if ((population.size ?? 1) < 1) throw new Error("People: it needs one at least.");
    this.world.player.setTool({ population });
  });

  protected override firstUpdated(): void {
    this.renderRoot.querySelector("form")?.dispatchEvent(new Event("input"));
  }

  private chooseColour(): void {
    this.coloured = true;
  }

  protected override render(): TemplateResult {
    return html`
      <form class="stack" @input=${this.hold} @submit=${this.hold}>
        ${textField("Name", "name", "A new people")}
        ${numberField("People", "size", 400)}
        <label class="spread">Colour
          <input type="color" name="colour" value="#7a5cc6" @input=${this.chooseColour}></label>
        ${this.refusalIn("newcomers")}
      </form>
      <p class="note">Tap the land to settle it. With a living people's name they join that people.
        Until you choose a colour, each new people is dealt one.</p>`;
  }
}
