import { inflateSync } from "node:zlib";
import { expectAccessible } from "./rig/access";
import { evaluate, script, share, status, visit } from "./rig/element";
import { saved } from "./rig/files";
import { expect, test } from "./rig/fixtures";
import { OPEN_POLICY, Shrine } from "./rig/god";
import { button } from "./rig/map";
import {
  calling,
  delta,
  event,
  failing,
  hostProvider,
  type Quirk,
  saying,
  wishing,
} from "./rig/provider";
import { hostSite } from "./rig/servers";

const BARREN =
  "#scenario=tribe&set=village.nodes.berries.regrow=0&set=village.nodes.apples.regrow=0&step=9000";

const KEY = "sk-test-0123456789abcdef";

test("with no model, a famine is foretold, explained and relieved, and the link replays it", async ({
  page,
  site,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  const god = new Shrine(page);
  await page.emulateMedia({ reducedMotion: "reduce" });
  const before = await visit(page, site.page + BARREN);
  await expect(page.locator("hexfolk-herald")).toContainText("Food runs out in about 2 days");
  await button(page, "Ask why").click();
  await expect(god.last).toContainText("are starving by Day");
  const name = await god.last.getByRole("button").first().innerText();
  await god.press(name);
  await expect(page.locator("hexfolk-inspector")).toContainText(name);

  await god.say("Command", "help them");
  await expect(god.proposal.getByRole("row", { name: "Deaths" })).toHaveText(
    /Deaths\s*[1-9]\d*\s*0$/,
  );
  await expectAccessible(page);
  expect(await status(page)).toEqual(before);
  await god.press("Accept");
  await expect(god.last).toContainText(/Done.*before.*now/s);
  const [link, after] = [await share(page), await status(page)];
  expect(after.hash).not.toBe(before.hash);
  await god.press("Undo the miracle");
  await expect.poll(() => status(page)).toEqual(before);

  await god.tab("Powers");
  await god.press("Settlers");
  await god.press("Propose");
  await button(page, "Close god").click();
  await button(page, "See it").click();
  await god.press("Accept");
  expect(await evaluate(page, "count(people)")).toBe(28);

  expect(await visit(page, link)).toEqual(after);
  expect(fetched.filter((url) => !url.startsWith(site.origin))).toEqual([]);
  expect(fetched.filter((url) => /\/(model|resident|wllama)[-.]/.test(url))).toEqual([]);
});

test("a figure fetches the God only for a listener, and then fires its warning", async ({
  page,
  embed,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await embed(`<hex-folk link="${BARREN}"></hex-folk>`);
  const before = await status(page);
  expect(fetched.filter((url) => /\/god-/.test(url))).toEqual([]);
  const warning = await script(
    page,
    (element) =>
      new Promise((heard) =>
        element.addEventListener("warning", (event) => heard((event as CustomEvent).detail)),
      ),
  );
  expect(warning).toEqual({
    name: "famine",
    message: expect.stringMatching(/^Food runs out in about/),
    step: expect.any(Number),
  });
  expect(await status(page)).toEqual(before);
});

test("a provider's quirks change nothing and show their cause, and the key stays where it was put", async ({
  page,
}) => {
  const [site, provider] = await Promise.all([hostSite(OPEN_POLICY), hostProvider()]);
  const logged: string[] = [];
  page.on("console", (line) => logged.push(line.text()));
  const god = new Shrine(page);
  const before = await visit(page, site.page + BARREN);
  await god.open();
  await god.fill("Anthropic", { Address: provider.address, Model: "stand-in", Key: KEY });
  await god.press("Connect");
  await god.tab("Talk");

  provider.script.push(calling("rank", { formula: "age" }), (response, call) => {
    const oldest = call.body.messages.at(-1)?.content.match(/Oldest: (\w+ \w+)/)?.[1];
    return saying(`«${oldest}» is <b>oldest</b>, at 999.`)(response, call);
  });
  await god.say("Ask", "Who has seen most winters?");
  await expect(god.last).toContainText(/«\w+ \w+» is <b>oldest<\/b>.*looked up: 999/s);
  await expect(god.last.getByRole("button").first()).toHaveText(/^\w+ \w+$/);
  expect(provider.calls[0]?.headers).toMatchObject({
    authorization: `Bearer ${KEY}`,
    "anthropic-dangerous-direct-browser-access": "true",
  });

  const busy = failing(429, "Slow down");
  const half = delta({ content: '{"wishes": [{"do": "settlers"}]}' });
  const quirks: [string, ...Quirk[]][] = [
    ["the key was refused (HTTP 401): Wrong key [your key]", failing(401, `Wrong key ${KEY}`)],
    ["too many requests (HTTP 429): Slow down", busy, busy, busy],
    ["quota is used up", failing(429, "You exceeded your current quota")],
    ["an error: No provider is up", failing(200, "No provider is up")],
    [
      "an error: Overloaded",
      (response) => response.end(half + event({ error: { message: "Overloaded" } })),
    ],
    ["limit on length", saying('{"wishes": [{"do": "sett', "length")],
    ["cut off before its end", (response) => response.end(half)],
    ["the connection broke", (response) => response.write(half, () => response.socket?.end())],
    ["may redirect", (response) => response.writeHead(307, { location: "/elsewhere" }).end()],
    ["`make_rain`, which is not one of its tools", calling("make_rain", {})],
    ["no power `resurrect`", wishing({ do: "resurrect" })],
    ["no place called `Gandalf`", wishing({ do: "plant", target: "Gandalf" })],
    ["1,000,000,000 is not between", wishing({ do: "food", value: 1e9 })],
  ];
  for (const [index, [cause, ...answers]] of quirks.entries()) {
    provider.script.push(...answers);
    await god.say("Command", `Request ${index}`);
    await expect(god.last).toContainText(cause);
  }
  provider.script.push(wishing({ do: "settlers" }));
  await god.say("Ask", "Would more people help?");
  await expect(god.proposal).toBeHidden();
  expect(await status(page)).toEqual(before);
  expect(new Set(provider.calls.map(({ path }) => path))).toEqual(
    new Set(["/v1/chat/completions"]),
  );

  provider.script.push(busy, wishing({ do: "settlers", value: 2 }));
  await god.say("Command", "Two more, please");
  await god.press("Accept");
  await expect(god.last).toContainText("People: 24 before, 26 now.");

  provider.script.push(saying("Hunger is coming."));
  await god.tab("Model");
  await god.panel.getByLabel("Most calls").fill("1");
  await god.press("Start watching");
  await god.tab("Talk");
  await expect(god.last).toContainText("Hunger is coming.");
  await expect(god.panel).toContainText("1 of 1 calls used");

  await button(page, "Share").click();
  await page.getByRole("tab", { name: "Export" }).click();
  const exported: string[] = [];
  for (const kind of ["Table", "Story", "Web page"])
    exported.push(`${await saved(page, `Save ${kind}`)}`);
  await page.keyboard.press("Escape");
  const save = Buffer.from(await script(page, async (element) => [...(await element.save())]));
  const stored = (): Promise<string> =>
    page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  const written = [
    await share(page),
    inflateSync(save.subarray(save.indexOf("\n") + 1)),
    await stored(),
    ...logged,
    ...exported,
  ].join();
  expect(written.includes("Send 2 settlers")).toBe(true);
  for (const secret of [KEY, provider.address]) expect(written.includes(secret)).toBe(false);

  await god.tab("Model");
  await god.press("Disconnect");
  await god.fill("Other", { Address: provider.address, Key: KEY, Seconds: "0,5" });
  await god.panel.getByLabel("Keep these").check();
  await god.press("Connect");
  await visit(page, `${site.page}#scenario=tribe&step=0`);
  await god.open();
  provider.script.push(() => undefined);
  await god.say("Ask", "Anyone there?");
  await expect(god.last).toContainText("the model said nothing for 0.5 s");
  expect(await stored()).toContain(KEY);
  await god.tab("Model");
  await god.press("Disconnect and forget");
  expect(await stored()).not.toContain(KEY);
  site.close();
  provider.close();
});
