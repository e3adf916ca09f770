import { script, share, status, visit } from "../browser/rig/element";
import { expect, test } from "../browser/rig/fixtures";
import set from "./requests.json" with { type: "json" };
import { Trial } from "./trial";

/** Prints each outcome and the score. A wrong reply lowers the score, and fails nothing. */
async function score(
  title: string,
  cases: string[][],
  judge: (request: string, wanted: string) => Promise<[boolean, string]>,
): Promise<void> {
  let total = 0;
  for (const [request = "", wanted = ""] of cases) {
    const [right, got] = await judge(request, wanted);
    total += Number(right);
    console.log(`${right ? "right" : "WRONG"}  ${request} -> ${got.replaceAll("\n", " ")}`);
  }
  console.log(`${title}: ${total} of ${cases.length}`);
}

test("replay: a question is answered, and a miracle replays from its link", async ({ page }) => {
  const trial = await Trial.open(page);
  const before = await status(page);
  const [spoke, answer] = await trial.ask("How many people are alive?");
  expect(spoke, answer).toBe(true);
  const [proposed, offer] = await trial.command("Send 40 loaves of bread.");
  expect(proposed, offer).toBe(true);
  await expect(trial.god.proposal.getByRole("table")).toBeVisible();
  expect(await status(page)).toEqual(before);

  await trial.god.press("Accept");
  await expect(trial.god.last).toContainText("Done");
  const report = await trial.god.last.locator(".prose").innerText();
  expect((await status(page)).hash).not.toBe(before.hash);
  await script(page, (element, step) => element.seek(step), before.step + 1800);
  const [link, after] = [await share(page), await status(page)];
  expect(await visit(page, link)).toEqual(after);
  console.log(`${answer}\n${report}\nReplayed with no model, to the hash ${after.hash}.`);
  trial.site.close();
});

test("questions: they are scored, and change nothing", async ({ page }) => {
  const trial = await Trial.open(page);
  const before = await status(page);
  await score("Questions", set.questions, async (question, wanted) => {
    const [spoke, got] = await trial.ask(question);
    return [spoke && new RegExp(await trial.filled(wanted)).test(got), got];
  });
  expect(await status(page)).toEqual(before);
  trial.site.close();
});

test("commands: they are scored, and change nothing unless accepted", async ({ page }) => {
  const trial = await Trial.open(page);
  const before = await status(page);
  const judge = async (request: string, wanted: string): Promise<[boolean, string]> => {
    const [proposed, got] = await trial.command(request);
    if (proposed) await trial.god.press("Decline");
    return [new RegExp(await trial.filled(wanted)).test(got), got];
  };
  await score("Commands", set.commands, judge);
  const idle = set.idle.map((request) => [request, "^The model found nothing"]);
  await score("Requests for nothing", idle, judge);
  expect(await status(page)).toEqual(before);
  trial.site.close();
});
