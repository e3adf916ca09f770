import type { Page } from "@playwright/test";
import { evaluate, visit } from "../browser/rig/element";
import { expect } from "../browser/rig/fixtures";
import { OPEN_POLICY, Shrine } from "../browser/rig/god";
import { hostSite, type Site } from "../browser/rig/servers";
import set from "./requests.json" with { type: "json" };

const { HEXFOLK_SOURCE: source = "", HEXFOLK_MODEL = "", HEXFOLK_KEY = "" } = process.env;
const provider = process.env.HEXFOLK_PROVIDER ?? "Other";

/** Milliseconds for one reply. */
const PATIENCE = 900_000;

/** The page with a real model connected, and the right answers, which come from the simulation. */
export class Trial {
  readonly god: Shrine;
  private readonly names: Record<string, string> = {};

  private constructor(
    private readonly page: Page,
    readonly site: Site,
  ) {
    this.god = new Shrine(page);
  }

  static async open(page: Page): Promise<Trial> {
    const trial = new Trial(page, await hostSite(OPEN_POLICY));
    await visit(page, trial.site.page + set.link);
    await trial.god.open();
    for (const rank of ["oldest", "youngest", "hungriest"]) {
      await trial.god.say("Ask", `Who is ${rank}?`);
      const said = await trial.god.last.innerText();
      trial.names[rank] = said.match(new RegExp(`${rank}: (\\S+ \\S+)`, "i"))?.[1] ?? "";
      expect(trial.names[rank], said).not.toBe("");
    }
    await trial.connect();
    return trial;
  }

  private async connect(): Promise<void> {
    const { god } = this;
    if (!source.endsWith(".gguf")) {
      const fields = { Address: source, Model: HEXFOLK_MODEL, Key: HEXFOLK_KEY, Seconds: "600" };
      await god.fill(provider, fields);
      await god.press("Connect");
    } else if (/^https?:/.test(source)) {
      await god.fill("In this page", { Address: source });
      await god.press("Download and start");
      await expect(god.panel).toContainText(/\d of [\d,]+ MB/);
    } else {
      await god.fill("In this page", {});
      await god.panel.getByLabel("Or a file").setInputFiles(source);
    }
    const outcome = god.panel.getByText(/^Using /).or(god.panel.getByRole("alert"));
    expect(await outcome.innerText({ timeout: PATIENCE })).toMatch(/^Using /);
    await god.tab("Talk");
  }

  /** Puts a name or a formula's value in place of each `{slot}`. */
  async filled(text: string): Promise<string> {
    let whole = text;
    for (const [slot, key = ""] of text.matchAll(/\{(.+?)\}/g)) {
      whole = whole.replace(slot, this.names[key] ?? String(await evaluate(this.page, key)));
    }
    return whole;
  }

  /** Gives whether the model answered, and what is shown. */
  async ask(question: string): Promise<[boolean, string]> {
    const { last } = this.god;
    await this.god.say("Ask", await this.filled(question), PATIENCE);
    const spoke = await last.evaluate((turn) => turn.classList.contains("model"));
    return [spoke, await last.locator(".prose").first().innerText()];
  }

  /** Gives whether something is proposed, and what is shown. */
  async command(request: string): Promise<[boolean, string]> {
    const { proposal, last } = this.god;
    await this.god.say("Command", await this.filled(request), PATIENCE);
    const proposed = await proposal.isVisible();
    const shown = await (proposed ? proposal : last).locator(".prose").innerText();
    const weighed = proposed && (await proposal.innerText()).includes("remedies");
    return [proposed, weighed ? "remedies" : shown];
  }
}
