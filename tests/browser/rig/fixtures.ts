import { test as playwright } from "@playwright/test";
import puppeteer, { type Page as FirefoxPage } from "puppeteer-core";
import { type Blog, hostBlog, hostSite, type Site } from "./servers";
import { setting } from "./settings";

export { expect } from "@playwright/test";

interface Fixtures {
  firefox: FirefoxPage;
  /** Opens a post on another origin that loads Hexfolk's script and holds this markup. */
  embed: (markup: string) => Promise<void>;
}

export const test = playwright.extend<Fixtures, { site: Site; blog: Blog }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await hostSite();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  blog: [
    async ({ site }, use) => {
      const blog = await hostBlog(site);
      await use(blog);
      blog.close();
    },
    { scope: "worker" },
  ],

  // Every test also fails on an uncaught error or on anything that a security policy blocked.
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (line) => {
      if (line.text().includes("Content Security Policy")) faults.push(line.text());
    });
    await use(page);
    playwright.expect(faults).toEqual([]);
  },

  embed: async ({ page, site, blog }, use) => {
    await use(async (markup) => {
      await page.goto(blog.post(`<script type="module" src="${site.script}"></script>${markup}`));
    });
  },

  firefox: async ({ viewport }, use) => {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: setting("HEXFOLK_FIREFOX"),
      defaultViewport: viewport,
      timeout: 120_000,
    });
    await use(await browser.newPage());
    await browser.close();
  },
});
