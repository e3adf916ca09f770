import { readdirSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "./rig/fixtures";

const SCENARIOS = new URL("../../crates/engine/scenarios/", import.meta.url);

test("the published schema takes every built-in scenario, and no misspelt key", async ({
  site,
}) => {
  const schema = await (await fetch(new URL("scenario.schema.json", site.page))).json();
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(schema);
  for (const name of readdirSync(SCENARIOS)) {
    validate(JSON.parse(readFileSync(new URL(name, SCENARIOS), "utf8")));
    expect(validate.errors, name).toBeNull();
  }
  expect(validate({ village: { noise: 3, actions: { rest: null } } })).toBe(true);
  for (const village of [{ nois: 3 }, { noise: "loud" }, { actions: { rest: { score: {} } } }]) {
    expect(validate({ village })).toBe(false);
  }
});
