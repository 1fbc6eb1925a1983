"""Compares the rays of RandomCrusts with ObsPy's TauP, and fails if one is over 0.05 s later.

Usage: taup_crusts.py TABLE... Beside each table lies TABLE.csv, with Stoneley's times.
"""

import csv
import sys
from pathlib import Path

from obspy.taup import TauPyModel
from obspy.taup.taup_create import TauPCreate

LIMIT = 0.05


def delays(table: str) -> list[float]:
    """Stoneley's time less ObsPy's, for each ray that ObsPy has."""
    try:
        create = TauPCreate(table, table + ".npz")
        create.load_velocity_model()
        create.run()
        model = TauPyModel(table + ".npz")
    except Exception as error:
        print(f"{table}: ObsPy builds no model: {error!r}")
        return []
    found = []
    for wave, *numbers in csv.reader(Path(table + ".csv").read_text().splitlines()):
        depth, station, degrees, time = map(float, numbers)
        if station < 0:
            continue
        try:
            arrivals = model.get_travel_times(
                max(depth, station), degrees, [wave.lower(), wave, wave + "n"], receiver_depth_in_km=min(depth, station)
            )
        except Exception:  # It fails in some slow zones, and then has no time.
            continue
        if arrivals:
            found.append(time - arrivals[0].time)
            if found[-1] > LIMIT:
                print(f"{table} {wave} {depth} {station} {degrees}: {found[-1]:.3f} s later than ObsPy")
    return found


if __name__ == "__main__":
    every = [delay for table in sys.argv[1:] for delay in delays(table)]
    earlier = sum(delay < -LIMIT for delay in every)
    print(f"ObsPy has {len(every)} rays: {max(every):.4f} s later at most, and {earlier} over {LIMIT} s earlier")
    sys.exit(max(every) > LIMIT)
