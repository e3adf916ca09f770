import { gzipSync } from "node:zlib";
import { evaluate } from "./rig/element";
import { expect, test } from "./rig/fixtures";

test("at most 600 KB, gzipped, arrive before a village's first moving frame", async ({
  page,
  site,
  request,
}) => {
  const addresses: string[] = [];
  page.on("request", (made) => addresses.push(made.url()));
  await page.goto(site.page);
  await expect.poll(() => evaluate(page, "step")).toBeGreaterThan(0);
  expect(addresses).toContainEqual(expect.stringMatching(/\.wasm$/));

  let total = 0;
  for (const address of addresses) {
    total += gzipSync(await (await request.get(address)).body()).length;
  }
  expect(total).toBeLessThanOrEqual(600_000);
});
