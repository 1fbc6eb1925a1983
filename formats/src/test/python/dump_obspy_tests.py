"""Prints what ObsPy reads from its own test files, and from seeded miniSEED that it writes to a folder.

Each line has tab-separated fields, of which the first is its kind: file, trace, text or sensor.
"""

import base64
import itertools
import pathlib
import sys
import warnings

import numpy as np
import obspy

# A file that was made to hang libmseed, and instrument responses, which are not SAC traces.
LEFT_OUT = ("infinite-loop", "sacpz", ".pz", "SAC_PZs", "RESP.")
TYPES = {"INT16": "i2", "INT32": "i4", "STEIM1": "i4", "STEIM2": "i4", "FLOAT32": "f4", "FLOAT64": "f8"}


def show(*fields):
    print("\t".join(str(field) for field in fields))


def waveforms(path):
    for trace in obspy.read(str(path)):
        stats = trace.stats
        if trace.data.dtype.kind == "S":
            show("text", trace.id, base64.b64encode(trace.data.tobytes()).decode())
        elif stats.npts:
            sac = stats.get("sac", {})
            # Half a float's last bit: SAC's b is known no better.
            slack = abs(np.spacing(np.float32(sac.get("b", 0)))) / 2
            samples = base64.b64encode(trace.data.astype(">f4").tobytes()).decode()
            place = [sac.get(key, "NaN") for key in ("stla", "stlo")]
            show("trace", trace.id, stats.starttime, stats.delta, float(slack), *place, samples)


def stations(path):
    for network in obspy.read_inventory(str(path)):
        for station in network:
            sensors = [c for c in station if len(c.code) != 3 or c.code[1] in "HLNPXhlnpx"]
            if path.suffix == ".txt":
                # A table of channels gives a station no place of its own, so every channel counts.
                sensors = list(station)
            for each in sensors or [station]:
                codes = [each.location_code, each.code] if sensors else ["", ""]
                place = [float(v) for v in (each.latitude, each.longitude, each.elevation)]
                show("sensor", network.code, station.code, *codes, *place)


def written(folder):
    random = np.random.default_rng(16)
    for (encoding, kind), order, length in itertools.product(TYPES.items(), "<>", (256, 512, 4096)):
        # Runs of every size of difference, so that each of Steim's packings is used.
        sizes = np.repeat(2.0 ** random.integers(1, 13 if kind == "i2" else 27, 150), 20)
        trace = obspy.Trace((sizes * random.uniform(-1, 1, sizes.size)).astype(kind))
        trace.id = "XX.RND.00.HHZ"
        trace.stats.sampling_rate = random.choice([0.1, 1 / 3, 19.99993, 40, 1000])
        trace.stats.starttime = obspy.UTCDateTime(round(random.uniform(0, 2e9), 6))
        path = folder / f"{encoding}-{'le' if order == '<' else 'be'}-{length}"
        trace.write(str(path), "MSEED", encoding=encoding, byteorder=order, reclen=length)
        yield path


warnings.simplefilter("ignore")
root = pathlib.Path(obspy.__file__).parent / "io"
sets = {name: sorted((root / name / "tests" / "data").rglob("*")) for name in ("mseed", "sac", "stationxml")}
sets["stationtxt"] = sorted((root / "stationtxt" / "tests" / "data").glob("*.txt"))
served = root.parent / "clients" / "fdsn" / "tests" / "data"
sets["stationtxt"] += sorted(served.glob("*channel*.txt"))
sets["written"] = list(written(pathlib.Path(sys.argv[1])))
for name, paths in sets.items():
    for path in paths:
        if path.is_file() and not any(part in path.name for part in LEFT_OUT):
            show("file", name, path)
            try:
                (stations if name.startswith("station") else waveforms)(path)
            except (TypeError, OSError):
                show("refused")
