// The manual's markup and scripts, pasted into someone else's site. `crates/cli/tests/manual` runs its other examples.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { partOf, share } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { DIST } from "./rig/servers";

const CHECKOUT = join(import.meta.dirname, "../..");

const PAGES = ["README.md", ...readdirSync(join(CHECKOUT, "docs")).map((name) => `docs/${name}`)];

function blocksOf(name: string, language: string): string[] {
  const tokens = name.endsWith(".md")
    ? marked.lexer(readFileSync(join(CHECKOUT, name), "utf8"))
    : [];
  return tokens.flatMap((it) => (it.type === "code" && it.lang === language ? [it.text] : []));
}

for (const name of PAGES) {
  const [markup = [], scripts = [], policies = []] = ["html", "js", "csp"].map((language) =>
    blocksOf(name, language),
  );
  if (markup.length + scripts.length + policies.length === 0) continue;

  test(`the examples in ${name} work`, async ({ page, site, blog }) => {
    const hosted = (text: string): string =>
      text
        .replaceAll("https://example.org/hexfolk/", new URL(".", site.page).href)
        .replaceAll("https://example.org", site.origin);
    const faults: string[] = [];
    page.on("response", (response) => response.ok() || faults.push(response.url()));
    await page.exposeFunction("report", (fault: string) => faults.push(fault));
    await page.addInitScript(`for (const type of ["error", "warning"])
      addEventListener(type, ({ detail, message }) => report(detail?.message ?? message), true)`);
    blog.publish("/poster.webp", readFileSync(join(DIST, "pictures/tribe.webp")));
    // A page that does not show the script's tag takes it as read.
    const loader = markup.join().includes("hexfolk.js")
      ? ""
      : `<script type="module" src="${site.script}"></script>`;
    const rules = policies.map(
      (it) => `<meta http-equiv="Content-Security-Policy" content="${it}">`,
    );
    const post = `<!doctype html>${rules.join("")}<body>${loader}${markup.join("")}`;
    await page.goto(blog.publish("/manual.html", hosted(post)));

    await expect(page.locator("hex-folk").first()).toBeAttached();
    for (const frame of await page.locator("iframe").all()) {
      await frame.scrollIntoViewIfNeeded();
      await expect(frame.contentFrame().getByText("Why it won")).toBeVisible();
    }
    await page.evaluate(async () => {
      await customElements.whenDefined("hex-folk");
      for (const figure of document.querySelectorAll("hex-folk")) await figure.pause();
    });

    for (const script of scripts) {
      const printed = page.waitForEvent("console");
      await page.evaluate(`(async () => { ${script} })()`);
      expect((await printed).text()).toMatch(/^[\d.]+ http.*&with=/);
    }

    // Each control that steers a figure leaves it on another link.
    for (const control of await page.locator("body > a, body > button").all()) {
      const wanted = (await control.getAttribute("href")) ?? "";
      const before = await share(page);
      await control.click();
      await expect.poll(() => share(page)).not.toBe(before);
      for (const [, key = "", value] of wanted.matchAll(/(seed|step|select)=([^&]*)/g)) {
        await expect.poll(async () => partOf(await share(page), key)).toBe(value);
      }
    }
    expect(faults).toEqual([]);
  });
}
