import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json, jsonLanguage } from "@codemirror/lang-json";
import {
  bracketMatching,
  ensureSyntaxTree,
  foldGutter,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, linter } from "@codemirror/lint";
import { type Extension, StateEffect } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { css, html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { afterFrame } from "../element/breath";
import { messageOf } from "../element/message";
import { nextTurn } from "../element/turn";
import type { World } from "../element/world";
import { Paced } from "../panels/paced";
import { base } from "../style/base";
import { placeInFile, placeInFormula } from "./faults";
import { colours, completion, formulas } from "./language";

/** Milliseconds without a keystroke before the text is checked. */
const CHECK_AFTER = 300;

/** Milliseconds of parsing between chances for the page to draw. CodeMirror's own slices last up to 100. */
const PARSING = 6;

/** Has every kind of token, so that the parser's code is compiled before it meets a long text. */
const REHEARSAL = '{"a": [1, "b", true, false, null, {}]}';

/** Kept once a view has been made of that. */
let rehearsal: Promise<void> | undefined;

/** Code is compiled as it is first used, so a long text gets its extensions over several frames. */
async function equipForJson(view: EditorView, world: World, aids: Extension): Promise<void> {
  const add = (extension: Extension) => (): void =>
    view.dispatch({ effects: StateEffect.appendConfig.of(extension) });
  const rehearse = (): unknown => jsonLanguage.parser.parse(REHEARSAL);
  for (const stage of [add(aids), rehearse, add(json())]) {
    await afterFrame();
    await world.lull();
    stage();
  }
  do await nextTurn();
  while (view.dom.isConnected && !ensureSyntaxTree(view.state, view.state.doc.length, PARSING));
}

const theme = EditorView.theme({
  "&": {
    maxHeight: "var(--tallest, 260px)",
    border: "1px solid var(--line)",
    borderRadius: "10px",
    background: "var(--inset)",
  },
  "&.cm-focused": { outline: "2px solid var(--data)" },
  ".cm-scroller": { font: "inherit" },
  ".cm-content": { padding: "8px 4px", caretColor: "var(--text)" },
  ".cm-gutters": { border: "none", background: "none", color: "var(--muted)" },
  ".cm-foldPlaceholder": { border: "none", background: "var(--line)", color: "inherit" },
  ".cm-tooltip": {
    border: "1px solid var(--line)",
    borderRadius: "8px",
    background: "var(--panel)",
    boxShadow: "var(--shadow)",
    overflow: "hidden",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "inherit" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent-wash)",
    color: "var(--accent)",
  },
  // Its own underline is a `data:` image, which a strict security policy blocks.
  ".cm-lintRange.cm-lintRange-error": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--accent)",
  },
  ".cm-diagnostic": { maxWidth: "300px" },
});

/** Left to type over a selection, Chromium copies its colours into a `style`, which that policy blocks too. */
const overtyping = EditorView.domEventHandlers({
  beforeinput: ({ inputType, data }, view) => {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
    return true;
  },
});

/** Text in CodeMirror, checked by the engine as it is typed. Fires `edit`, and `apply` for Ctrl+Enter. */
@customElement("hexfolk-code")
export class Code extends Paced {
  static override styles = [
    base,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
      .refusal { display: block; width: 100%; text-align: left; }
      @media (pointer: coarse) { .code { font-size: 16px; } }
    `,
  ];

  @property({ attribute: false }) text = "";
  @property() label = "";
  /** The path of the formula that it holds. With none, it holds JSON. */
  @property({ attribute: false }) path: string | undefined;
  /** If that JSON is only a part of the scenario, its path. */
  @property({ attribute: false }) within: string | undefined;
  @property({ attribute: false }) words: string[] = [];
  /** Throws if the text would be refused, and may give a remark if not. */
  @property({ attribute: false }) check: (text: string) => Promise<string | undefined> = async () =>
    undefined;
  @state() private fault: Diagnostic | undefined;
  @state() private remark: string | undefined;
  @query(".code") private box!: HTMLElement;
  private view: EditorView | undefined;

  protected override gone(): void {
    this.view?.destroy();
  }

  /** Making a view of a long text cannot be cut, but much of it is compiling code that a short one needs too. */
  protected override async scheduleUpdate(): Promise<void> {
    if (!this.hasUpdated && !this.path) {
      rehearsal ??= this.world.lull().then(() => this.viewOf(REHEARSAL, foldGutter()).destroy());
      await rehearsal;
      await this.world.lull();
    }
    return super.scheduleUpdate();
  }

  override async focus(): Promise<void> {
    await this.updateComplete;
    this.view?.focus();
  }

  private async lint({ state }: EditorView): Promise<Diagnostic[]> {
    try {
      [this.remark, this.fault] = [await this.check(state.doc.toString()), undefined];
      return [];
    } catch (error) {
      const message = messageOf(error);
      const place = this.path
        ? placeInFormula(state, message, this.path)
        : placeInFile(state, this.within ? message.replace(`${this.within}.`, "") : message);
      // A formula's own editor shows the place, so the quotation of it is left out.
      const words = this.path
        ? (message.split("\n")[0] ?? "").replace(`${this.path}: `, "")
        : message;
      [this.remark, this.fault] = [undefined, { ...place, severity: "error", message: words }];
      return [this.fault];
    }
  }

  private viewOf(doc: string, language: Extension, parent?: HTMLElement): EditorView {
    const tell = (type: string, detail?: string): boolean =>
      this.dispatchEvent(new CustomEvent(type, { detail }));
    return new EditorView({
      parent,
      root: this.renderRoot as ShadowRoot,
      doc,
      extensions: [
        language,
        history(),
        keymap.of([
          { key: "Mod-Enter", run: () => tell("apply") },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        theme,
        overtyping,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": this.label, tabindex: "0" }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && tell("edit", state.doc.toString()),
        ),
      ],
    });
  }

  protected override firstUpdated(): void {
    const aids = [
      autocompletion({
        override: [completion(this.words)],
        icons: false,
        activateOnTyping: Boolean(this.path),
      }),
      bracketMatching(),
      linter((view) => this.lint(view), { delay: CHECK_AFTER }),
      syntaxHighlighting(colours),
    ];
    this.view = this.viewOf(this.text, this.path ? [formulas, aids] : foldGutter(), this.box);
    if (!this.path) equipForJson(this.view, this.world, aids);
  }

  protected override updated(changed: PropertyValues<this>): void {
    const { view, text } = this;
    // A fault may have lain in the name that the part is given.
    if (view && changed.has("within")) this.lint(view);
    if (view && changed.has("text") && text !== view.state.doc.toString()) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    }
  }

  private showFault(): void {
    const anchor = Math.min(this.fault?.from ?? 0, this.view?.state.doc.length ?? 0);
    this.view?.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.focus();
  }

  /** Undo belongs to the editor while it has the focus, and so does an Escape that it has a use for. */
  private keep(event: KeyboardEvent): void {
    if (event.key !== "Escape" || event.defaultPrevented) event.stopPropagation();
  }

  protected override render(): TemplateResult {
    return html`<div class="code" @keydown=${this.keep}></div>
      <div role="status">${
        this.fault
          ? html`<button class="cause refusal" title="Show the place" @click=${this.showFault}>${this.fault.message}</button>`
          : this.remark
            ? html`<p class="note">${this.remark}</p>`
            : nothing
      }</div>`;
  }
}
