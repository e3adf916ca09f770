import type { Summary } from "../../wasm/world/types";
import type { IconName } from "../style/icons";

/** As in "Autumn, rain", where the scenario has seasons. */
export function seasonInWords({ season, weather }: Summary): string | undefined {
  const words = [season, weather].filter(Boolean).join(", ");
  return season && words.charAt(0).toUpperCase() + words.slice(1);
}

export function skyIcon({ weather, night }: Summary): IconName {
  if (weather === "rain" || weather === "snow") return weather;
  return night ? "moon" : "sun";
}
