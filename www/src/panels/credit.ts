// Whose measurements the Earth is made of. ERA5's licence asks for this wherever it is shown.

import type { World } from "../element/world";

export const SOURCES = "Data: NASA, NOAA, Copernicus";

export const CREDIT =
  "Land cover: NASA MODIS. Elevation: NOAA ETOPO5. Temperature and rainfall: Copernicus Climate " +
  "Change Service, ERA5 (CC BY 4.0). Sunshine: NASA MERRA-2. All resampled.";

export function showsEarth({ player, controls }: World): boolean {
  return controls.scale === "world" && player.setting("world.earth") === "true";
}
