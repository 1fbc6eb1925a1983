"""Times detect beside ObsPy: a day of three channels at 40 Hz, and 30 templates of 30 s.

Usage: python detect_beside_obspy.py SCRATCH STONELEY...
"""
import csv
import os
import subprocess
import sys
import time

import numpy as np
import obspy
from obspy.signal.cross_correlation import correlation_detector

data, found = sys.argv[1] + "/day.mseed", sys.argv[1] + "/found.csv"
zero = obspy.UTCDateTime(2020, 1, 1)
noise = np.random.default_rng(1).normal(0, 500, (3, 86400 * 40)).astype(np.int32)
header = dict(network="XX", station="STA", sampling_rate=40, starttime=zero)
obspy.Stream([obspy.Trace(x, dict(header, channel="BH" + c)) for x, c in zip(noise, "ZNE")]).write(data)
starts = [zero + 1000 + 2800 * i for i in range(30)]

began, cpu = time.perf_counter(), time.process_time()
day = obspy.read(data).filter("bandpass", freqmin=1, freqmax=8)
theirs, _ = correlation_detector(day, [day.slice(t, t + 30) for t in starts], 0.5, 30)
obspy_seconds = time.perf_counter() - began
print(f"ObsPy: {time.process_time() - cpu:.1f} CPU seconds")

flags = [word for t in starts for word in ("--template-start", str(t))]
flags += "--template-length 30 --band 1,8 --force".split()
cores = sorted(os.sched_getaffinity(0))
for mode, allowed in (("concurrent", cores), ("sequential", cores), ("sequential", cores[:1])):
    os.sched_setaffinity(0, allowed)
    began, cpu = time.perf_counter(), sum(os.times()[2:4])
    command = ["detect", "--template", data, "--out", found, data, "--mode", mode]
    subprocess.run(sys.argv[2:] + command + flags, check=True)
    seconds = time.perf_counter() - began
    with open(found) as rows:
        times, values = zip(*[(obspy.UTCDateTime(row["time"]), float(row["correlation"])) for row in csv.DictReader(rows)])
    assert list(times) == [detection["time"] for detection in theirs]
    assert np.allclose(values, [detection["similarity"] for detection in theirs], atol=1e-3)
    ratio = obspy_seconds / seconds
    print(f"{mode}, cores {allowed}: {seconds:.2f} s, ObsPy {obspy_seconds:.2f} s: {ratio:.1f} times as fast")
    print(f"  {sum(os.times()[2:4]) - cpu:.1f} CPU seconds")
