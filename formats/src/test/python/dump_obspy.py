"""Prints what ObsPy reads from each file: a line a trace, of tab-separated key=value."""
import os
import sys

import obspy


def read(path):
    # ObsPy takes some Seismic Unix files for other formats unless it is told.
    return obspy.read(path, format="SU" if ".su" in os.path.basename(path) else None)


for path in sys.argv[1:]:
    for trace in read(path):
        stats = trace.stats
        facts = {"file": os.path.basename(path), "id": trace.id, "start": stats.starttime, "interval": stats.delta}
        facts.update(stats.get("sac", {}))
        for kind in ("segy", "su"):
            if kind in stats:
                header = stats[kind].trace_header
                facts.update({key: header[key] for key in obspy.io.segy.header.TRACE_HEADER_KEYS if key != "unassigned"})
        facts["samples"] = " ".join(repr(float(value)) for value in trace.data)
        print("\t".join(f"{key}={value}" for key, value in facts.items()))
