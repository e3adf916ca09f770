import { css, html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { supplied } from "../element/instance";
import { messageOf } from "../element/message";
import { Panel } from "./panel";

export const formStyles = css`
  :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; }
  label.spread > .field { flex: none; width: 168px; }
  label.spread > .field.number, .slider + .field { flex: none; width: 88px; text-align: right; }
  [type="range"] { flex: 1; min-width: 0; height: 32px; margin: 0; }
  [type="checkbox"] { margin: 7px 0; }
  [type="color"] { width: 32px; height: 32px; padding: 0; border: 0; background: none; cursor: pointer; }
  .segments button, .spread > .outlined { flex: 1; }
  .part { padding-top: 10px; border-top: 1px solid var(--line); }
  summary { padding: 3px 0; font-weight: 600; }
  details > .stack { margin-top: 8px; }
  @media (pointer: coarse) { summary { padding: 10px 0; } }
`;

/** A panel whose fields can be refused, and which says why beside them. */
export abstract class Form extends Panel {
  @state() private refusal: { group: string; message: string } | undefined;

  protected async apply(group: string, action: () => unknown): Promise<void> {
    try {
      await supplied(this.world.instance, action);
      this.refusal = undefined;
    } catch (error) {
      this.refusal = { group, message: messageOf(error) };
    }
  }

  /** A listener for a form's event, which hands `action` a reader of its fields by name. */
  protected onFields(
    group: string,
    action: (field: (name: string) => string, form: HTMLFormElement) => unknown,
  ): (event: Event) => void {
    return (event) => {
      if (event.type === "submit") event.preventDefault();
      const form = event.currentTarget as HTMLFormElement;
      const data = new FormData(form);
      this.apply(group, () => action((name) => String(data.get(name) ?? "").trim(), form));
    };
  }

  /** Merges a value into the scenario, as a command. `null` removes what is there. */
  protected set(path: string, value: unknown): void {
    this.world.player.send(JSON.stringify({ type: "set", path, value }));
  }

  protected refused(group: string): boolean {
    return this.refusal?.group === group;
  }

  protected refusalIn(group: string): TemplateResult | typeof nothing {
    if (this.refusal?.group !== group) return nothing;
    return html`<p class="cause refusal" role="alert">${this.refusal.message}</p>`;
  }
}

/** A phone's keypad for decimals has no minus, so a field that is `signed` gets the whole keyboard. */
export function numberField(
  label: string,
  name: string,
  value: unknown = "",
  signed = false,
): TemplateResult {
  return html`<label class="spread">${label}
    <input class="field number" name=${name} inputmode=${signed ? nothing : "decimal"} autocomplete="off"
      .value=${String(value)}></label>`;
}

export function textField(label: string, name: string, hint = "", value = ""): TemplateResult {
  return html`<label class="spread">${label}
    <input class="field" name=${name} placeholder=${hint} autocomplete="off" autocapitalize="off"
      spellcheck="false" value=${value}></label>`;
}

/** Each choice is a value and its words. */
export function choiceField(
  label: string,
  name: string,
  choices: [string, string][],
  chosen?: string,
): TemplateResult {
  return html`<label class="spread">${label}
    <select class="field" name=${name} aria-label=${label}>
      ${choices.map(
        ([value, words]) =>
          html`<option value=${value} .selected=${value === chosen}>${words}</option>`,
      )}
    </select></label>`;
}
