import { expect, test } from "@playwright/test";
import { countIn, numberIn, numberOrFormula } from "../../www/src/panels/typed";

test("a typed number takes either decimal mark, and groups of three", () => {
  const readings = {
    "2,5": 2.5,
    " 2.5 ": 2.5,
    ",5": 0.5,
    "5,": 5,
    "−3,25": -3.25,
    "0,125": 0.125,
    "1.250": 1.25,
    "1,5e3": 1500,
    "1 250": 1250,
    "-1.234,5": -1234.5,
    "1,234.5": 1234.5,
    "1,000,000": 1e6,
  };
  for (const [text, number] of Object.entries(readings)) {
    expect([numberIn(text, "Value"), numberOrFormula(text)], text).toEqual([number, number]);
  }
  expect(["7,200", "7.200", "7200"].map((text) => countIn(text, "Step"))).toEqual([
    7200, 7200, 7200,
  ]);
  expect(numberOrFormula(" max(1,5) ")).toBe("max(1,5)");
});

test("what is doubtful, or no number, is refused by name", () => {
  expect(() => numberIn("1,250", "Value")).toThrow("could be 1250 or 1.25");
  for (const text of ["1,2,3", "1,234,5", "0x10", "1e999", "two"]) {
    expect(() => numberIn(text, "Value")).toThrow(`Value: \`${text}\` is not a number.`);
  }
});
