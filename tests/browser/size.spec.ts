import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { runNatively } from "./rig/cli";
import { share, status } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button } from "./rig/map";

/** Reads the step from the player itself, since the script interface waits for the panels. */
function step(page: Page): Promise<number> {
  return page.locator("hexfolk-map").evaluate((map) => Reflect.get(map, "world").controls.step);
}

for (const fragment of ["", "#scenario=town&play"]) {
  test(`index.html${fragment} moves on 600 KB, gzipped, and plays on until its controls come`, async ({
    page,
    site,
    request,
  }) => {
    const addresses: string[] = [];
    page.on("request", (made) => addresses.push(made.url()));
    const later = /\/(panels|controls)-/;
    await page.route(later, (route) =>
      route.request().url().endsWith(".js") ? route.continue() : route.fulfill({ status: 503 }),
    );
    await page.goto(site.page + fragment);
    await expect(page.getByRole("alert")).toContainText(/panels.*503/);
    const reached = await step(page);
    await page.mouse.click(200, 200);
    await page.keyboard.press("n");
    await expect.poll(() => step(page)).toBeGreaterThan(reached + 60);

    let total = 0;
    expect(addresses).toContainEqual(expect.stringMatching(/village-.*\.lzma$/));
    for (const address of addresses.filter((address) => !later.test(address))) {
      total += gzipSync(await (await request.get(address)).body()).length;
    }
    expect(total).toBeLessThanOrEqual(600_000);

    await page.unroute(later);
    await button(page, "Try again").click();
    await button(page, "Pause").click();
    const moment = await status(page);
    expect(moment.step).toBeGreaterThan(reached + 60);
    expect(runNatively(await share(page)).hash).toBe(moment.hash);
  });
}
