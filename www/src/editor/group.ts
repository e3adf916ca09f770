import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import { supplied } from "../element/instance";
import { choiceField, formStyles, textField } from "../panels/form";
import { base } from "../style/base";
import { icon } from "../style/icons";
import { EditablePart } from "./part";
import { NEW_RUN, NOT_APPLIED } from "./rule";

type Members = Record<string, unknown>;

interface Draft {
  text: string;
  /** The scenario as the editor opened, so that what has been changed elsewhere since is left alone. */
  from: string;
  /** With this, it is to be a new member. */
  name?: string;
  like?: string;
}

/** Stands in the scenario's text for the part that is being written. */
const GAP = "\0";

function written(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

/** What can be done to a group of rules as a whole: rewrite it as JSON, add a member, or remove it. */
@customElement("hexfolk-rule-group")
export class RuleGroup extends EditablePart<Draft> {
  static override styles = [
    base,
    formStyles,
    css`
      :host { gap: 6px; padding: 2px 0; --tallest: max(160px, 42cqh); }
      .links { display: flex; gap: 16px; }
      .link { gap: 3px; min-height: 24px; color: var(--data); font-size: 12px; }
      @media (pointer: coarse) { .link { min-height: 44px; } }
    `,
  ];

  @property({ attribute: false }) value: Members = {};
  /** Whether it is a collection, whose members have names of the author's choice. */
  @property({ attribute: false }) collection = false;
  /** Whether it is a member of one. */
  @property({ attribute: false }) member = false;

  private begin(draft: Omit<Draft, "from">): void {
    this.open({ ...draft, from: this.world.player.scenario() });
  }

  /** A new member starts as the shortest of the others, which is the quickest to read. */
  private add(): void {
    const size = (name: string): number => written(this.value[name]).length;
    const [like = ""] = Object.keys(this.value).toSorted((a, b) => size(a) - size(b));
    this.begin({ text: written(this.value[like]), name: "", like });
  }

  /** The keys that lead to what is being written. */
  private get keys(): string[] {
    const name = this.draft?.name?.trim();
    return [...this.path.split("."), ...(name === undefined ? [] : [name || "new"])];
  }

  /** The engine reads the text in its place in the whole scenario, and so finds what it removes too. */
  private patchFor(text: string): string | undefined {
    const { keys, draft } = this;
    // A new member is sent whole, even if one of its name has just been removed.
    const from = draft && draft.name === undefined ? draft.from : this.world.player.scenario();
    const scenario = JSON.parse(from);
    const holder = keys.slice(0, -1).reduce((outer, key) => outer[key], scenario);
    holder[keys.at(-1) ?? ""] = GAP;
    const file = JSON.stringify(scenario).replace(written(GAP), () => text);
    return this.world.player.patchBetween(from, file);
  }

  private readonly check = (text: string): Promise<string | undefined> =>
    supplied(this.world.instance, () => {
      const patch = this.patchFor(text);
      return patch && this.world.player.check(patch) ? NEW_RUN : undefined;
    });

  private async submit(): Promise<void> {
    const { text = "", name } = this.draft ?? {};
    await this.apply("name", () => {
      if (name?.trim() === "") throw new Error("Give it a name.");
      if (name && Object.hasOwn(this.value, name.trim())) {
        throw new Error(`There is one called \`${name.trim()}\` already.`);
      }
    });
    if (this.refused("name")) return;
    this.apply("editor", () => {
      const patch = this.patchFor(text);
      if (patch) this.world.player.send(patch);
      this.tell("written", this.keys.join("."));
      this.close();
    });
  }

  private naming({ name: given, like }: Draft): TemplateResult {
    const name = ({ target }: Event): void =>
      this.change({ name: (target as HTMLInputElement).value });
    const copy = ({ target }: Event): void => {
      const { value } = target as HTMLSelectElement;
      this.change({ like: value, text: written(this.value[value]) });
    };
    const others = Object.keys(this.value).map((key): [string, string] => [key, key]);
    return html`<div @input=${name}>${textField("Name", "name", "", given)}</div>
      <div @change=${copy}>${choiceField("Start from", "like", others, like)}</div>`;
  }

  private editor(draft: Draft): TemplateResult {
    const { text, name } = draft;
    return html`${name === undefined ? nothing : this.naming(draft)}
      <hexfolk-code .world=${this.world} label="${this.path} as JSON" .text=${text} .within=${this.keys.join(".")}
        .words=${this.words} .check=${this.check} @apply=${this.submit}
        @edit=${({ detail }: CustomEvent<string>) => this.change({ text: detail })}></hexfolk-code>
      ${this.refusalIn("name")}${this.refused("editor") ? NOT_APPLIED : nothing}
      <div class="spread"><button class="outlined" @click=${this.close}>Cancel</button>
        <button class="outlined" title="Ctrl+Enter" @click=${this.submit}>${name === undefined ? "Apply" : "Add"}</button></div>`;
  }

  protected override render(): TemplateResult {
    const { path, draft, value } = this;
    if (draft) return this.editor(draft);
    return html`<div class="links">
      ${
        this.collection
          ? html`<button class="link" aria-label="Add to ${path}" @click=${this.add}>${icon("plus", 14)}Add one</button>`
          : html`<button class="link" aria-label="Edit as JSON: ${path}"
            @click=${() => this.begin({ text: written(value) })}>Edit as JSON</button>`
      }
      ${
        this.member
          ? html`<button class="link" aria-label="Remove ${path}"
            @click=${() => this.apply("part", () => this.set(path, null))}>Remove</button>`
          : nothing
      }
    </div>${this.refusalIn("part")}`;
  }
}
