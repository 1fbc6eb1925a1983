"""Writes what ObsPy makes of every TauP model in its package and its test data.

Usage: taup_models.py FOLDER. Each model is copied there, beside NAME.csv with its speeds
(phases vp and vs) and its first arrivals. ObsPy's refusals go to standard output.
"""

import csv
import shutil
import sys
from pathlib import Path

import obspy.taup
from obspy.taup.taup_create import TauPCreate
from obspy.taup.velocity_model import VelocityModel

DEPTHS = (0.0, 2.0, 8.0, 30.0, 120.0, 550.0)
DEGREES = (0.02, 0.3, 0.8, 2.0, 6.0, 13.0, 18.0, 24.0, 45.0, 85.0)

Row = tuple[str, float, float, float]


def speeds(model: VelocityModel) -> list[Row]:
    rows = []
    for layer in model.layers:
        depth = (layer["top_depth"] + layer["bot_depth"]) / 2
        for wave in "ps":
            speed = (layer[f"top_{wave}_velocity"] + layer[f"bot_{wave}_velocity"]) / 2
            rows.append(("v" + wave, depth, 0.0, speed))
    return rows


def first_arrivals(table: Path) -> list[Row]:
    built = table.with_name(table.name + ".npz")
    create = TauPCreate(str(table), str(built))
    create.load_velocity_model()
    create.run()
    model = obspy.taup.TauPyModel(str(built))
    rows = []
    for depth in DEPTHS:
        for degrees in DEGREES:
            for wave in "PS":
                arrivals = model.get_travel_times(depth, degrees, [wave.lower(), wave, wave + "n"])
                if arrivals:
                    rows.append((wave, depth, degrees, arrivals[0].time))
    return rows


def main(folder: Path) -> None:
    package = Path(obspy.taup.__file__).parent
    for source in sorted([*package.rglob("*.nd"), *package.rglob("*.tvel")]):
        table = folder / (("test-" if "tests" in source.parts else "") + source.name)
        shutil.copyfile(source, table)
        rows = speeds(VelocityModel.read_velocity_file(table))
        try:
            rows += first_arrivals(table)
        except Exception as error:
            print(f"{table.name}: ObsPy gives no times: {error!r}")
        with table.with_name(table.name + ".csv").open("w", newline="") as out:
            csv.writer(out).writerows([("phase", "depth_km", "distance_deg", "value"), *rows])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
