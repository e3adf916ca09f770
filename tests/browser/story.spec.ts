import { evaluate, partOf, status, visit } from "./rig/element";
import { expect, test } from "./rig/fixtures";
import { button, clickSomeone, openDrawer, placeOne } from "./rig/map";

test("a newcomer watches, asks why, rewinds, drops berries, shares and embeds", async ({
  page,
  site,
  blog,
  firefox,
}) => {
  await test.step("the world is alive and a caption explains someone", async () => {
    expect(await visit(page, `${site.page}#scenario=tribe`)).toMatchObject({ playing: true });
    await expect(page.locator("hexfolk-caption")).toContainText("because");
    await button(page, "16×").click();
    await expect.poll(() => evaluate(page, "step")).toBeGreaterThan(1500);
    await button(page, "Pause").click();
  });

  await test.step("a click on a person ranks her options and opens their terms", async () => {
    await clickSomeone(page);
    const why = page.locator("hexfolk-why");
    await expect(why.getByRole("listitem", { includeHidden: true })).toHaveCount(9);
    await expect(page.locator("hexfolk-inspector .sentence")).toContainText("because");
    await expect(page.locator("hexfolk-caption")).toHaveCount(0);
    const term = why.locator(".breakdown details").first();
    await expect(term.locator(".inside").first()).toBeHidden();
    await term.locator("summary").first().click();
    await expect(term.locator(".inside").first()).toBeVisible();
  });

  const future = await status(page);
  await test.step("the scrubber rewinds", async () => {
    await page.getByRole("slider", { name: "Timeline" }).click({ position: { x: 60, y: 15 } });
    await expect.poll(() => evaluate(page, "step")).toBeLessThan(future.step);
  });

  await test.step("berries dropped in the past branch it, and the old future is kept", async () => {
    await openDrawer(page, "Place");
    await placeOne(page, "nodes");
    await button(page, "Return to the old future").click();
    await expect.poll(() => status(page)).toEqual(future);
    await placeOne(page, "nodes");
    await button(page, "Person").click();
    await placeOne(page, "people");
    await button(page, "Step forward").click();
    await expect.poll(() => evaluate(page, "step")).toBe(future.step + 1);
  });

  const moment = await status(page);
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const snippet = await page.getByRole("textbox", { name: "Embed" }).inputValue();

  await test.step("the link is copied, and opens on that moment in another browser", async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await button(page, "Copy Link").click();
    await expect(page.getByText("Link copied.")).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
    expect(partOf(link, "select")).toMatch(/^person:/);
    expect(await visit(firefox, link)).toEqual(moment);
  });

  await test.step("two pasted lines show it in a blog, in either browser", async () => {
    expect(snippet.split("\n")).toHaveLength(2);
    const post = blog.post(snippet);
    expect(await visit(firefox, post)).toEqual(moment);
    expect(await visit(page, post)).toEqual(moment);
    await button(page, "Play").click();
    await expect.poll(() => evaluate(page, "step")).toBeGreaterThan(moment.step);
  });
});
