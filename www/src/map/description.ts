import type { Summary, Tally } from "../../wasm/types";
import { people } from "../panels/numbers";

/** The scene in words, for those who cannot see it. */
export function sceneInWords(summary: Summary): string {
  const list = (heading: string, tallies: Tally[]): string => {
    const counted = tallies.map(({ name, amount }) => `${name} ${Math.floor(amount)}`);
    return counted.length > 0 ? ` ${heading}: ${counted.join(", ")}.` : "";
  };
  return (
    `${summary.clock}, ${summary.night ? "night" : "daylight"}. ` +
    `${people(summary.people)} alive, ${summary.deaths} dead.` +
    list("Titles", summary.titles) +
    list("In store", summary.stores)
  );
}
