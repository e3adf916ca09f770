import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button } from "./map";

/** Presses a button, and gives the file that it makes. */
export async function saved(page: Page, name: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}
