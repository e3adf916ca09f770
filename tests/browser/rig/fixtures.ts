import { test as playwright } from "@playwright/test";
import puppeteer, { type Browser, type Page as FirefoxPage } from "puppeteer-core";
import { type Blog, hostBlog, hostSite, type Site } from "./servers";
import { setting } from "./settings";

export { expect } from "@playwright/test";

interface Fixtures {
  firefox: FirefoxPage;
  /** Opens a post on another origin that loads Hexfolk's script and holds this markup. */
  embed: (markup: string) => Promise<void>;
}

/** What one worker's tests share. */
interface Shared {
  site: Site;
  blog: Blog;
  firefoxBrowser: Browser;
}

export const test = playwright.extend<Fixtures, Shared>({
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

  firefoxBrowser: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const executablePath = setting("HEXFOLK_FIREFOX");
      const browser = await puppeteer.launch({
        browser: "firefox",
        executablePath,
        timeout: 120_000,
      });
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  firefox: async ({ firefoxBrowser, viewport }, use) => {
    const context = await firefoxBrowser.createBrowserContext();
    const page = await context.newPage();
    await page.setViewport(viewport);
    await use(page);
    await context.close();
  },
});
