import type { Figures, Summary, Tally, WorldSummary } from "../../wasm/world/types";
import { people, whole } from "../panels/numbers";
import { seasonInWords } from "../panels/season";

/** The scene in words, for those who cannot see it. */
export function sceneInWords({ village, world }: Figures): string {
  return (village && ofVillage(village)) ?? (world && ofWorld(world)) ?? "";
}

function ofVillage(summary: Summary): string {
  const list = (heading: string, tallies: Tally[]): string => {
    const counted = tallies.map(({ plural, amount }) => `${plural} ${Math.floor(amount)}`);
    return counted.length > 0 ? ` ${heading}: ${counted.join(", ")}.` : "";
  };
  const season = seasonInWords(summary);
  return (
    `${summary.clock}, ${summary.night ? "night" : "daylight"}. ${season ? `${season}. ` : ""}` +
    `${people(summary.people)} alive, ${summary.deaths} dead.` +
    list("Titles", summary.titles) +
    list("In store", summary.stores)
  );
}

function ofWorld(summary: WorldSummary): string {
  const powers = summary.powers.map(({ name, size }) => `${name}, ${people(size)}`);
  return `${summary.clock}. ${people(summary.people)} in ${whole(summary.settled)} hexes. ${powers.join("; ")}`;
}
