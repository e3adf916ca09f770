import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { Panel } from "../panels/panel";
import { base } from "../style/base";
import { partDraftsOf } from "./drafts";
import "./group";
import "./rule";
import type { Leaf } from "./rule";

type Entry = [path: string, value: unknown];

/** Rules that a search lists. */
const MOST_FOUND = 30;

/** Text longer than this is an imported layer, which nobody edits by hand. */
const LONGEST_TEXT = 20_000;

/** Keys that only say how something looks or is listed. */
const COSMETIC = /\.(colours?|order|icon|\w*sprite|range|unit)(\.|$)/;

function isLeaf(value: unknown): value is Leaf {
  if (Array.isArray(value))
    return value.length > 0 && value.every((line) => typeof line === "string");
  return typeof value !== "object";
}

/** Named entries, such as the actions, and nothing besides. */
function isCollection(value: unknown): boolean {
  const isGroup = (it: unknown): boolean => it instanceof Object && !Array.isArray(it);
  const members = Object.values(value as object);
  return isGroup(value) && members.length > 0 && members.every(isGroup);
}

/** Single values first, and then groups by their `order`. */
function entriesOf([path, value]: Entry): Entry[] {
  const rank = (inner: unknown): number =>
    isLeaf(inner) ? -1e10 : Number((inner as { order?: number }).order ?? 1e10);
  return Object.entries(value as object)
    .filter(
      ([, inner]) => inner !== null && !(typeof inner === "string" && inner.length > LONGEST_TEXT),
    )
    .toSorted(([, a], [, b]) => rank(a) - rank(b))
    .map(([key, inner]) => [`${path}.${key}`, inner]);
}

function leavesOf(entry: Entry): Entry[] {
  return isLeaf(entry[1]) ? [entry] : entriesOf(entry).flatMap(leavesOf);
}

/** A key that is the very word comes first, then a path that has it, then a mere mention. */
function find(root: Entry[], search: string): Entry[] {
  const wanted = search.trim().toLowerCase().split(/\s+/);
  const matches = (text: string): boolean =>
    wanted.every((word) => text.toLowerCase().includes(word));
  const rank = ([path]: Entry): number =>
    COSMETIC.test(path)
      ? 0
      : 1 + Number(matches(path)) + Number(wanted.some((word) => path.split(".").includes(word)));
  const found = root.flatMap(leavesOf).filter(([path, value]) => matches(`${path} ${value}`));
  return Object.values(Object.groupBy(found, rank)).reverse().flat() as Entry[];
}

function words(key: string): string {
  return key.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
}

/** Every value of the scenario, to browse or to search. */
@customElement("hexfolk-rule-tree")
export class RuleTree extends Panel {
  static override styles = [
    base,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 2px; }
      [type="search"] { margin-bottom: 6px; }
      summary { padding: 5px 0; border-radius: 4px; font-weight: 600; }
      details > div { margin: 0 0 6px 4px; padding-left: 10px; border-left: 1px solid var(--line); }
      @media (pointer: coarse) { summary { padding: 13px 0; } }
    `,
  ];

  @state() private search = "";
  @state() private unfolded = new Set<string>();
  private scenario: { edition: number; root: Entry[] } | undefined;
  private results: { root: Entry[]; search: string; found: Entry[] } | undefined;

  /** The rules of the scale that is showing, and a globe's `visit`. */
  private get root(): Entry[] {
    const { player, controls } = this.world;
    const edition = player.edition();
    if (this.scenario?.edition !== edition) {
      const { [controls.scale]: rules, visit } = JSON.parse(player.scenario());
      // At the top, the single values are the ones that are least often wanted.
      const root = entriesOf([controls.scale, rules]).toSorted(
        ([, a], [, b]) => Number(isLeaf(a)) - Number(isLeaf(b)),
      );
      this.scenario = { edition, root: visit ? [...root, ["visit", visit]] : root };
    }
    return this.scenario.root;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.unfolded = new Set([...this.unfolded, ...this.drafted()]);
  }

  /** The groups that lead to text which has not been applied. */
  private drafted(): Set<string> {
    const paths = [...partDraftsOf(this.world).keys()].map((path) => path.split("."));
    return new Set(paths.flatMap((keys) => keys.map((_, at) => keys.slice(0, at + 1).join("."))));
  }

  private fold(path: string, { target }: Event): void {
    this.unfolded[(target as HTMLDetailsElement).open ? "add" : "delete"](path);
    this.requestUpdate();
  }

  private unfold({ detail }: CustomEvent<string>): void {
    this.unfolded = new Set(this.unfolded).add(detail);
  }

  private inside([path, value]: Entry, member: boolean): TemplateResult {
    const collection = !member && isCollection(value);
    return html`<hexfolk-rule-group .world=${this.world} .path=${path} .value=${value}
        .collection=${collection} .member=${member} @written=${this.unfold}></hexfolk-rule-group>
      ${this.list(entriesOf([path, value]), 1, collection)}`;
  }

  /** Each is named by the last `depth` keys of its path. */
  private list(entries: Entry[], depth: number, members = false): unknown {
    return repeat(
      entries,
      ([path]) => path,
      ([path, value]) => {
        const label = path
          .replace(/^(village|world)\./, "")
          .split(".")
          .slice(-depth)
          .map(words)
          .join(" › ");
        if (isLeaf(value)) {
          return html`<hexfolk-rule .world=${this.world} .path=${path} .label=${label} .value=${value}></hexfolk-rule>`;
        }
        const open = this.unfolded.has(path);
        return html`<details ?open=${open} @toggle=${(event: Event) => this.fold(path, event)}><summary>${label}</summary>
          <div>${open ? this.inside([path, value], members) : nothing}</div></details>`;
      },
    );
  }

  private found(): TemplateResult {
    const { root, search } = this;
    if (this.results?.root !== root || this.results.search !== search) {
      this.results = { root, search, found: find(root, search) };
    }
    const { found } = this.results;
    const more = found.length - MOST_FOUND;
    return html`${this.list(found.slice(0, MOST_FOUND), Number.POSITIVE_INFINITY)}
      <p class="note" role="status">${found.length === 0 ? "No rule has that." : more > 0 ? `And ${more} more.` : ""}</p>`;
  }

  protected override willUpdate(): void {
    [this.search, this.world.sought] = [this.world.sought ?? this.search, undefined];
  }

  private seek({ target }: Event): void {
    [this.search, this.unfolded] = [(target as HTMLInputElement).value, this.drafted()];
  }

  protected override render(): TemplateResult {
    return html`
      <input class="field" type="search" aria-label="Find a rule" placeholder="Find a rule, such as ${
        this.world.controls.scale === "world" ? "migration" : "hunger"
      }" autocapitalize="off" spellcheck="false" .value=${this.search} @input=${this.seek}>
      ${this.search.trim() ? this.found() : html`<slot></slot>${this.list(this.root, 1)}`}`;
  }
}
