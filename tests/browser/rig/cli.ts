import { execFileSync } from "node:child_process";
import { setting } from "./settings";

interface Report {
  step: number;
  hash: string;
  link: string;
  values: number[];
}

/** What `hexfolk` prints. */
export function hexfolk(...words: string[]): string {
  return execFileSync(setting("HEXFOLK_CLI"), words, { maxBuffer: 1e8 }).toString();
}

/** `hexfolk run ... --json`. */
export function runNatively(...words: string[]): Report {
  return JSON.parse(hexfolk("run", ...words, "--json"));
}
