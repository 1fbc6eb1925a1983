"""Writes the synthetic swarm of this folder: make.py FOLDER [SEED]. It needs NumPy and ObsPy.

Thirty events lie on a dipping fault 400 m across, in a uniform crust under eight stations. The
largest three make up the catalogue, with the errors that an analyst's picks and a location have.
"""

import csv
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from obspy import Stream, Trace, UTCDateTime

Array = NDArray[np.float64]

START = UTCDateTime(2024, 3, 1, 12)
RATE = 100
SECONDS = 260
EVENTS = 30
STATIONS = 8
SPEEDS = {"P": 5.8, "S": 3.35}
# The km in a degree of latitude and of longitude at 46°N, on WGS84.
DEGREE = np.array([111.151, 77.463])
RADIUS = 6378.0


def geographic(place: Array) -> list[str]:
    """The latitude, longitude and depth of a point in km north, east and down from 46°N 8°E."""
    latitude = 46 + place[0] / DEGREE[0]
    longitude = 8 + place[1] / DEGREE[1] * np.cos(np.radians(46)) / np.cos(np.radians(latitude))
    return [f"{latitude:.6f}", f"{longitude:.6f}", f"{place[2]:.4f}"]


def distance(event: Array, station: Array) -> float:
    """The chord in km, between points whose km north and east are measured at sea level."""
    level = np.sum((event - station)[:2] ** 2) * (1 - (event[2] + station[2]) / RADIUS)
    return float(np.sqrt(level + (event[2] - station[2]) ** 2))


def wave(time: Array, scatterers: Array, frequency: float) -> Array:
    """A pulse and its coda. Each scatterer has a delay in seconds and a strength."""
    age = np.maximum(time[:, None] - scatterers[:, 0], 0)
    pulse = (8 * frequency * age) ** 2 * np.exp(-3 * frequency * age)
    return np.asarray(pulse * np.sin(2 * np.pi * frequency * age) @ scatterers[:, 1])


def record(
    code: str, site: Array, places: Array, origins: Array, sizes: Array, random: np.random.Generator
) -> list[Trace]:
    """A station's vertical and north channels. Each event has a coda of its own, beside the site's."""
    time = np.arange(SECONDS * RATE) / RATE
    traces = []
    for channel, shares in (("HHZ", (1, 0.4)), ("HHN", (0.3, 2))):
        ground = random.normal(0, 4, time.size)
        for (phase, speed), share in zip(SPEEDS.items(), shares, strict=True):
            delays = np.append(0, random.uniform(0.05, 1.2, 15))
            strengths = np.append(1, random.normal(0, 0.6, 15)) * np.exp(-2 * delays)
            for place, origin, size in zip(places, origins, sizes, strict=True):
                path = distance(place, site)
                since = time - origin - path / speed
                near = (since > 0) & (since < 2)
                own = strengths * (1 + 0.15 * random.normal(size=16) * (delays > 0))
                motion = wave(since[near], np.c_[delays, own], 11 if phase == "P" else 8)
                ground[near] += 100 * share * size / path * motion
        header: dict[str, object] = {"network": "XX", "station": code, "channel": channel}
        header |= {"starttime": START, "sampling_rate": RATE}
        traces.append(Trace(np.rint(ground).astype(np.int32), header))
    return traces


def main(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    along, down = random.uniform(-0.2, 0.2, (2, EVENTS))
    places = np.c_[0.8 * along - 0.3 * down, 0.6 * along + 0.4 * down, 5 + 0.87 * down]
    origins = 8 + 8 * np.arange(EVENTS) + random.uniform(0, 1.5, EVENTS)
    magnitudes = np.minimum(random.exponential(0.45, EVENTS), 1.6)
    out = random.uniform(2, 13, STATIONS)
    azimuths = 2 * np.pi * (np.arange(STATIONS) + random.uniform(0, 0.6, STATIONS)) / STATIONS
    heights = np.round(random.uniform(0, 0.6, STATIONS), 3)
    sites = np.c_[out * np.cos(azimuths), out * np.sin(azimuths), -heights]

    traces = []
    for number, site in enumerate(sites):
        traces += record(f"S{number + 1}", site, places, origins, 10**magnitudes, random)
    Stream(traces).write(folder / "swarm.mseed", encoding="STEIM2")
    (folder / "crust.nd").write_text("0 5.8 3.35\n30 5.8 3.35\n")
    columns = ["event_lat", "event_lon", "event_depth_km", "origin_time"]
    with (folder / "truth.csv").open("w") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow([*columns, "magnitude"])
        for place, origin, magnitude in zip(places, origins, magnitudes, strict=True):
            table.writerow([*geographic(place), START + origin, f"{magnitude:.2f}"])
    with (folder / "catalogue.csv").open("w") as file:
        table = csv.writer(file, lineterminator="\n")
        station = ["station", "station_lat", "station_lon", "station_elevation_m"]
        table.writerow(["event", *columns, *station, "phase", "arrival_time", "sigma_s"])
        for name, event in zip("ABC", np.sort(np.argsort(magnitudes)[-3:]), strict=True):
            given = geographic(places[event] + random.normal(0, [0.1, 0.1, 0.2]))
            origin = START + origins[event] + random.normal(0, 0.03)
            for number, site in enumerate(sites):
                where = [f"S{number + 1}", *geographic(site)[:2], round(-1000 * site[2])]
                for (phase, speed), sigma in zip(SPEEDS.items(), (0.02, 0.04), strict=True):
                    arrival = origins[event] + distance(places[event], site) / speed
                    arrival = round(arrival + random.normal(0, sigma), 2)
                    table.writerow([name, *given, origin, *where, phase, START + arrival, sigma])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1)
