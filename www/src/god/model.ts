import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { Preset, Tidings } from "../../wasm/world/types";
import { choiceField, Form, formStyles, numberField } from "../panels/form";
import { countIn, numberIn } from "../panels/typed";
import { base } from "../style/base";
import { Connection } from "./connection";

const IN_PAGE = "In this page";

const USUAL = {
  name: "Qwen2.5 1.5B Instruct",
  size: "1.1 GB",
  address:
    "https://huggingface.co/Qwen/Qwen2.5-1.5B-Instruct-GGUF/resolve/main/qwen2.5-1.5b-instruct-q4_k_m.gguf",
};

const MOST_CALLS = 1000;

const megabytes = (bytes: number): string => Math.round(bytes / 1e6).toLocaleString("en");

function line(label: string, name: string, value = "", type = "text"): TemplateResult {
  return html`<label class="stack line">${label}
    <input class="field" name=${name} type=${type} .value=${value} autocomplete="off"
      autocapitalize="off" spellcheck="false"></label>`;
}

/** Connecting a model, and letting it watch. */
@customElement("hexfolk-god-model")
export class ModelSettings extends Form {
  static override styles = [
    base,
    formStyles,
    css`
      .line { gap: 2px; }
      progress { width: 100%; }
      p { overflow-wrap: anywhere; }
    `,
  ];

  @property({ attribute: false }) view!: Tidings;
  @state() private provider = "Ollama";

  private get connection(): Connection {
    return Connection.of(this.world);
  }

  private readonly connect = this.onFields("connect", (field) => {
    const [address, model, key] = [field("address"), field("model"), field("key")];
    const patience = numberIn(field("patience"), "Wait");
    this.connection.use(
      { provider: this.provider, address, model, key, patience },
      !!field("keep"),
    );
  });

  private readonly download = this.onFields("connect", (field) => {
    if (!/^https?:\/\/.+\.gguf$/.test(field("address"))) {
      throw new Error("The address must be that of a .gguf file.");
    }
    return this.connection.load(field("address"));
  });

  private readonly watch = this.onFields("watch", (field) => {
    const cap = countIn(field("cap"), "Most calls");
    if (!Number.isInteger(cap) || cap < 1 || cap > MOST_CALLS) {
      throw new Error(`Most calls: give a whole number from 1 to ${MOST_CALLS}.`);
    }
    this.world.player.godWatch(cap);
  });

  private pick({ target }: Event): void {
    const [file] = (target as HTMLInputElement).files ?? [];
    if (file) this.apply("connect", () => this.connection.load(file));
  }

  private remote({ address, note }: Preset): TemplateResult {
    return html`<form class="stack" @submit=${this.connect}>
      <p class="note">${note}</p>
      ${line("Address", "address", address)}${line("Model", "model")}
      ${line("Key, if it needs one", "key", "", "password")}
      ${numberField("Seconds to wait", "patience", 60)}
      <label class="spread">Keep these in this browser<input type="checkbox" name="keep"></label>
      <p class="note">The key goes only to this address, and never into a link or a save. If it is
        kept, any script on this site can read it.</p>
      ${this.refusalIn("connect")}<button class="solid">Connect</button>
    </form>`;
  }

  private inPage(): TemplateResult {
    return html`<form class="stack" @submit=${this.download}>
      <p class="note">Nothing leaves this computer. The address below is ${USUAL.name}, which is
        ${USUAL.size}; the runtime is 10 MB more. The browser keeps the model for next time.</p>
      ${line("Address of a GGUF file", "address", USUAL.address)}
      <button class="solid">Download and start</button>
      <label class="stack line">Or a file that you have
        <input type="file" accept=".gguf" @change=${this.pick}></label>
      ${this.refusalIn("connect")}
    </form>`;
  }

  private loading({ loaded, total, stop }: NonNullable<Connection["loading"]>): TemplateResult {
    const fetching = loaded < total;
    return html`<p role="status">${fetching ? "Downloading the model…" : "Starting the model…"}</p>
      ${fetching ? html`<progress aria-label="Download" .value=${loaded / total}></progress>` : nothing}
      ${total ? html`<p class="note number">${megabytes(loaded)} of ${megabytes(total)} MB</p>` : nothing}
      <button class="outlined" @click=${() => stop.abort()}>Cancel</button>`;
  }

  private connected(): TemplateResult {
    const { endpoint, kept } = this.connection;
    const { used, cap } = this.view.watching;
    return html`<p>Using <b>${this.view.model}</b>, ${endpoint?.address ? `at ${endpoint.address}` : "in this page"}.</p>
      ${this.view.tools ? nothing : html`<p class="note">It could not use tools, so it answers from the digest and from what a question’s words call for.</p>`}
      ${this.refusalIn("connect")}
      <button class="solid" @click=${() => this.tell("talk")}>Talk to it</button>
      <button class="outlined" @click=${() => this.apply("watch", () => this.connection.use(undefined))}>
        ${kept ? "Disconnect and forget" : "Disconnect"}</button>
      <form class="stack part" @submit=${this.watch}>
        <h3>Watch unasked</h3>
        <p class="note">It remarks on a warning or a new line in the chronicle, at most once in 30 seconds.</p>
        ${cap ? html`<p class="number">${used} of ${cap} calls used.</p>` : nothing}
        ${
          used < cap
            ? html`<button type="button" class="outlined"
                @click=${() => this.world.attempt((player) => player.godWatch(0))}>Stop watching</button>`
            : html`${numberField("Most calls", "cap", 20)}<button class="outlined">Start watching</button>`
        }
        ${this.refusalIn("watch")}
      </form>`;
  }

  protected override render(): TemplateResult {
    if (this.connection.loading) return this.loading(this.connection.loading);
    if (this.view.model !== undefined) return this.connected();
    const presets = this.world.player.godPresets();
    const preset = presets.find(({ name }) => name === this.provider);
    const names = [...presets.map(({ name }) => name), IN_PAGE];
    const choose = ({ target }: Event): void => {
      this.provider = (target as HTMLSelectElement).value;
    };
    // A new form for each provider, so that a key typed for one is never sent to another.
    return html`<p class="note">Warnings, the common questions and the powers need no model. With one,
        you can ask and command in your own words.</p>
      <div @change=${choose}>
        ${choiceField(
          "Provider",
          "provider",
          names.map((name) => [name, name]),
          this.provider,
        )}</div>
      ${keyed(this.provider, preset ? this.remote(preset) : this.inPage())}`;
  }
}
