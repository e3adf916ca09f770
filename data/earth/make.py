"""Makes crates/world/data/earth.bin. README.md beside this gives the sources and the format."""

import hashlib
import sys
import zlib
from pathlib import Path

import h3
import netCDF4
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.interpolate import RegularGridInterpolator

Array = NDArray[np.float64]

SOURCES = {
    "MCD12C1.A2019001.006.2020220162300.tif": "a253c7643966d99580dacc890fedbe78417ca0dcb4c45845b41b838369c975ad",
    "etopo5.cdf": "1455d5e5feebd183d0bef5538a750ca8a44801e1503f964df900831c224459ce",
    "era5_global_climatology_2000_2025.nc": "217e261cdd048eb1d742e897489ff686f8377e50799daf770bf654e457389418",
    "merra2_rad3x3_2011-2015_pdfs_land_prox.npz": "f4719cdebcb6fadcf807e8be4b87d870347a0ad8fa538d385dca3731e043c9b1",
}
TERRAINS = "sea ice tundra taiga forest rainforest woodland savanna grassland shrubland desert wetland".split()
RESOLUTION = 4


def find(folder: Path, name: str) -> Path:
    path = next(folder.rglob(name), None)
    if path is None or hashlib.sha256(path.read_bytes()).hexdigest() != SOURCES[name]:
        sys.exit(f"{name} is missing from {folder}, or is not the pinned version")
    return path


def sample_points() -> tuple[Array, Array]:
    """Each cell's centre and six points 16 km from it, in the order of the cells' indexes."""
    cells = sorted(cell for base in h3.get_res0_cells() for cell in h3.cell_to_children(base, RESOLUTION))
    lat, lon = np.array([h3.cell_to_latlng(cell) for cell in cells]).T[:, :, None]
    angle, reach = np.arange(7) * np.pi / 3, np.minimum(np.arange(7), 1) * 16 / 111
    return (lat + reach * np.sin(angle)).clip(-90, 90), lon + reach * np.cos(angle) / np.cos(np.radians(lat))


def sunshine(path: Path, lat: Array, lon: Array, rain: Array) -> Array:
    """Measured near land. Elsewhere, a year of FAO-56's equation 21, scaled by a fit on land."""
    data = np.load(path)
    grid = ((data["xk"] * data["pk"]).sum(3) / data["pk"].sum(3)).mean(2)
    axes, wrapped = (data["lat"], np.append(data["lon"], 180)), np.hstack([grid, grid[:, :1]])
    measured = RegularGridInterpolator(axes, wrapped, bounds_error=False)((lat, lon))
    season, phi = np.arange(2.5, 365, 5) * 2 * np.pi / 365, np.radians(lat)[:, None]
    tilt = 0.409 * np.sin(season - 1.39)
    sunset = np.arccos((-np.tan(phi) * np.tan(tilt)).clip(-1, 1))
    height = sunset * np.sin(phi) * np.sin(tilt) + np.cos(phi) * np.cos(tilt) * np.sin(sunset)
    above = (1367 / np.pi * (1 + 0.033 * np.cos(season)) * height).mean(1)
    clearness = (0.700 - 0.125 * np.sqrt(rain / 1000) - 0.191 * (lat / 90) ** 2).clip(0.3, 0.75)
    return np.where(np.isnan(measured), above * clearness, measured)


def natural_cover(igbp: Array, warmth: Array, rain: Array) -> Array:
    """IGBP's classes as ours. Fields and cities get the cover that their climate would give."""
    trees = np.select([warmth < 3, (warmth > 20) & (rain > 1500)], ["taiga", "rainforest"], "forest")
    grass = np.select([warmth < -3, warmth > 20], ["tundra", "savanna"], "grassland")
    open_trees = np.select([warmth < 3, warmth > 20], ["taiga", "savanna"], "woodland")
    wetness = rain / (20 * np.maximum(warmth, 0) + 280)
    by_climate = np.select([wetness > 1.35, wetness > 1, wetness > 0.5], [trees, open_trees, grass], "shrubland")
    classes = [
        (igbp == 0, "sea"),
        (igbp <= 5, trees),
        (igbp <= 7, np.where(warmth < 0, "tundra", "shrubland")),
        (igbp <= 9, open_trees),
        (igbp == 10, grass),
        (igbp == 11, "wetland"),
        (igbp <= 14, by_climate),
        (igbp == 15, "ice"),
    ]
    names = np.select(*zip(*classes, strict=True), np.where(warmth < -3, "tundra", "desert"))
    return np.array([TERRAINS.index(name) for name in names])


def main(folder: Path) -> None:
    cover_file, relief_file, climate_file, sun_file = (find(folder, name) for name in SOURCES)
    lat, lon = sample_points()

    def nearest(grid: Array, rows: Array, columns: Array) -> Array:
        return np.asarray(grid)[rows.astype(int).clip(0, len(grid) - 1), np.floor(columns).astype(int) % grid.shape[1]]

    cover = nearest(np.array(Image.open(cover_file)), (90 - lat) * 20, (lon + 180) * 20)
    # MODIS shows water round the South Pole.
    cover[lat < -84] = 15
    land = (cover > 0).sum(1) >= 4
    igbp = np.where(land, 1 + np.stack([(cover == kind).sum(1) for kind in range(1, 17)]).argmax(0), 0)

    metres = nearest(netCDF4.Dataset(relief_file)["ROSE"][:], (lat + 90) * 12 + 0.5, lon * 12 + 0.5)
    alike = (cover > 0) == land[:, None]
    elevation = (metres * alike).sum(1) / alike.sum(1)
    climate, place = netCDF4.Dataset(climate_file), ((90 - lat) * 4 + 0.5, lon * 4 + 0.5)
    warmth = nearest(climate["t2m"][:].mean(0), *place).mean(1)
    rain = nearest(climate["tp"][:].sum(0), *place).mean(1)

    planes = np.array(
        [
            natural_cover(igbp, warmth, rain),
            128 + np.sign(elevation) * np.sqrt(np.abs(elevation) / 0.55),
            (warmth + 60) * 2.5,
            np.sqrt(rain / 0.16),
            sunshine(sun_file, lat[:, 0], lon[:, 0], rain) / 1.4,
        ]
    )
    # Nobody lives at sea, so coarser steps there keep the file small.
    planes[1:, ~land] = (planes[1:, ~land] / 4).round() * 4
    steps = np.diff(planes.round().clip(0, 255).astype(np.uint8), prepend=np.uint8(0))
    target = Path(__file__).parents[2] / "crates/world/data/earth.bin"
    target.write_bytes(zlib.compress(" ".join(TERRAINS).encode() + b"\n" + steps.tobytes(), 9))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
