import { execFileSync } from "node:child_process";
import { setting } from "./settings";

interface Report {
  step: number;
  hash: string;
  link: string;
}

/** `hexfolk run ... --json`. */
export function runNatively(...words: string[]): Report {
  const printed = execFileSync(setting("HEXFOLK_CLI"), ["run", ...words, "--json"]);
  return JSON.parse(printed.toString());
}
