import type { Locator, Page } from "@playwright/test";
import { expect } from "./fixtures";

/** A policy under which the page may call a model, or start one in a worker. */
export const OPEN_POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' blob:; connect-src * blob:";

/** The God's drawer, as a visitor uses it. */
export class Shrine {
  readonly panel: Locator;
  readonly proposal: Locator;
  readonly last: Locator;

  constructor(private readonly page: Page) {
    this.panel = page.locator("hexfolk-god");
    this.proposal = this.panel.getByRole("group", { name: "Proposal" });
    this.last = this.panel.locator(".turn").last();
  }

  async open(): Promise<void> {
    await this.page.getByRole("button", { name: "God", exact: true }).click();
  }

  async press(name: string): Promise<void> {
    await this.panel.getByRole("button", { name, exact: true }).click();
  }

  async tab(name: string): Promise<void> {
    await this.panel.getByRole("tab", { name }).click();
  }

  /** Fills in the model's form. Each field is named by the start of its label. */
  async fill(provider: string, fields: Record<string, string>): Promise<void> {
    await this.tab("Model");
    await this.panel.getByLabel("Provider").selectOption(provider);
    for (const [label, text] of Object.entries(fields)) {
      await this.panel
        .getByRole("tabpanel")
        .getByLabel(new RegExp(`^\\s*${label}`))
        .fill(text);
    }
  }

  /** Says something, and waits until the God has done with it. */
  async say(how: "Ask" | "Command", words: string, timeout?: number): Promise<void> {
    await this.panel.getByLabel("Words for the God").fill(words);
    await this.press(how);
    await expect(this.panel.locator(".user").last()).toHaveText(words);
    await expect(this.panel.getByRole("log")).toHaveAttribute("aria-busy", "false", { timeout });
  }
}
