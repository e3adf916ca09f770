import type { Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { hexfolk, runNatively } from "./rig/cli";
import { status, visit } from "./rig/element";
import { saved } from "./rig/files";
import { expect, test } from "./rig/fixtures";
import { button } from "./rig/map";

const FORMULAS = ["mean(people, hunger)", "deaths"];
const VARY = "village.noise=0,30";

async function sweep(page: Page, seeds: string, vary = VARY): Promise<void> {
  await page.getByRole("textbox", { name: "Seeds" }).fill(seeds);
  await page.getByLabel("Play to step").fill("900");
  await page.getByLabel("Measure").fill(FORMULAS.join("\n"));
  await page.getByLabel("Also vary").fill(vary);
  await button(page, "Run them").click();
}

function natively(address: string, seeds: string, ...more: string[]): string {
  const formulas = FORMULAS.flatMap((formula) => ["--eval", formula]);
  const plan = ["--seeds", seeds, "--steps", "900", "--vary", VARY, ...formulas];
  return hexfolk("sweep", "tribe", ...plan, "--page", address, ...more);
}

test("with workers, the page's rows are the command line's; any opens, and Cancel keeps them", async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
    // A worker that fails is silently done without, so the title says that one gave a row.
    window.Worker = class extends Worker {
      constructor(address: string | URL, options?: WorkerOptions) {
        super(address, options);
        this.addEventListener("message", ({ data }) => {
          document.title = `A worker played ${data?.line}`;
        });
      }
    };
  });
  const moment = await visit(page, `${site.page}#scenario=tribe&seed=2&step=5`);
  await button(page, "Luck").click();
  await sweep(page, "1..3", "village.noise=0,loud");
  await expect(page.locator("hexfolk-luck").getByRole("alert")).toContainText("expected a number");

  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await sweep(page, "1..3,=x");
  const csv = `${await saved(page, "Save as CSV")}`;
  expect(csv).toBe(natively(site.page, "1..3,=x"));
  expect(await page.title()).toContain(site.page);
  expect(fetched.filter((address) => /\.(lzma|wasm)$/.test(address))).toEqual([]);
  await expect(page.locator("hexfolk-luck circle")).toHaveCount(8);
  await expect(page.getByText("Your seed gave")).toHaveCount(2);
  await expect(page.getByText("Every run gave 0.")).toHaveCount(2);
  expect(await status(page)).toEqual(moment);

  const rows = parse<{ link: string }>(csv, { columns: true });
  await page.getByRole("table", { name: "Runs" }).getByRole("link").last().click();
  const { hash } = runNatively(rows.at(-1)?.link ?? "");
  await expect.poll(() => status(page)).toEqual({ step: 900, hash, playing: false });

  await visit(page, `${site.page}#scenario=tribe&step=0`);
  await button(page, "Luck").click();
  await sweep(page, "1..5000");
  await expect(page.getByText(/^[1-9]\d* of 10,000 runs/)).toBeVisible();
  await button(page, "Cancel").click();
  const kept = `${await saved(page, "Save as CSV")}`.split("\n");
  expect(kept.length).toBeLessThan(10_000);
  expect(natively(site.page, "1..5000", "--rows", "1..9").split("\n")).toContain(kept[1]);

  await page.getByLabel("Scenario", { exact: true }).selectOption("planet");
  await expect(page.getByText(/runs of “The tribe”/)).toBeVisible();
  await expect(page.getByLabel("Measure")).toHaveValue(/populations/);
});

test("on another origin, with no workers, the rows are the same", async ({ page, site, embed }) => {
  await embed(`<hex-folk scenario="tribe" controls="full"></hex-folk>`);
  await button(page, "Luck").click();
  await sweep(page, "1..2");
  expect(`${await saved(page, "Save as CSV")}`).toBe(natively(site.page, "1..2"));
  expect(page.workers()).toEqual([]);
});
