"""Prints what segyio reads from each file: a line a trace, of tab-separated key=value."""
import os
import sys

import segyio

for path in sys.argv[1:]:
    name = os.path.basename(path)
    with segyio.open(path, ignore_geometry=True, endian="little" if "lsb" in name else "big") as file:
        for header, trace in zip(file.header, file.trace):
            facts = {"file": name, "first_ms": file.samples[0], "interval": segyio.tools.dt(file) / 1e6}
            facts.update({str(key): value for key, value in header.items()})
            facts["samples"] = " ".join(repr(float(value)) for value in trace)
            print("\t".join(f"{key}={value}" for key, value in facts.items()))
