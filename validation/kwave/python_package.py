"""Runs Stoneley from k-wave-python, by the code in docs/reference/kwave.md.

    python validation/kwave/python_package.py [LAUNCHER]

The Python must have k-wave-python 0.6.2 or later. It is imported from a copy, in which each download of k-Wave
gives a program that only fails. So a run that succeeds was Stoneley's, and nothing is fetched.
"""

import contextlib
import importlib
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
MANUAL = (ROOT / "docs" / "reference" / "kwave.md").read_text()
KWAVE_STATUS = 97
KWAVE_STAND_IN = f"#!/bin/sh\nexit {KWAVE_STATUS}\n"
# k-wave-python's own solver works in doubles, and Stoneley in floats.
TOLERANCE = 1e-4


def blocks(language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def download_stand_in(_url: str, path: str) -> None:
    Path(path).write_text(KWAVE_STAND_IN)


def case(dimensions: int) -> dict[str, Any]:
    """A pulse beside a faster layer, and two sensors, on a grid whose sides all differ."""
    from kwave.kgrid import kWaveGrid
    from kwave.kmedium import kWaveMedium
    from kwave.ksensor import kSensor
    from kwave.ksource import kSource

    shape = (48, 50, 54)[:dimensions]
    kgrid = kWaveGrid(list(shape), [1e-4] * dimensions)
    kgrid.setTime(30, 1.5e-8)
    place = np.indices(shape)
    source = kSource()
    source.p0 = np.exp(-((place - 24) ** 2).sum(axis=0) / 6)
    mask = np.zeros(shape, dtype=bool)
    mask[(21, 22, 23)[:dimensions]] = mask[(27, 26, 25)[:dimensions]] = True
    medium = kWaveMedium(sound_speed=np.where(place[0] > 25, 1800.0, 1500.0), density=1000.0)
    return {"kgrid": kgrid, "medium": medium, "source": source, "sensor": kSensor(mask=mask)}


def pressure(code: str, dimensions: int) -> NDArray[np.floating]:
    """The traces of a block of the manual, a row for each sensor."""
    names = case(dimensions)
    exec(code, names)
    traces = np.asarray(names["result"]["p"])
    return traces if len(traces) == 2 else traces.T


@contextlib.contextmanager
def running_kwave_itself() -> Iterator[None]:
    try:
        yield
    except subprocess.CalledProcessError as failure:
        assert failure.returncode == KWAVE_STATUS, failure
    else:
        raise AssertionError("k-Wave was not started: the manual's warning is out of date")


def check(wrapper: Path) -> None:
    kwave = importlib.import_module("kwave")
    unified, legacy = (code.replace("/path/to/stoneley-kwave", str(wrapper)) for code in blocks("python"))
    own_solver = unified.replace('backend="cpp", ', "")
    for name, code, dimensions, reference in (
        ("kspaceFirstOrder in 2D", unified, 2, own_solver),
        ("kspaceFirstOrder in 3D", unified, 3, own_solver),
        ("kspaceFirstOrder2D", legacy.replace("3D", "2D"), 2, own_solver),
        ("kspaceFirstOrder3D", legacy, 3, own_solver),
    ):
        # The older functions keep their PML inside the grid.
        inside = reference.replace("binary_path", f"pml_inside={code != unified}, quiet=True, binary_path")
        expected = pressure(inside, dimensions)
        misfit = np.abs(pressure(code, dimensions) - expected).max() / np.abs(expected).max()
        print(f"{name} differs from the Python solver of k-wave-python {kwave.__version__} by {misfit:.1e}")
        assert misfit < TOLERANCE

    with mock.patch.dict(os.environ, KWAVE_FORCE_CPU="1"), running_kwave_itself():
        pressure(legacy.replace("3D", "2D"), 2)
    print("KWAVE_FORCE_CPU=1 drops binary_path")

    own_binary = kwave.BINARY_PATH / "kspaceFirstOrder-OMP"
    shutil.copy(wrapper, own_binary)
    importlib.reload(kwave)
    assert own_binary.read_text() == KWAVE_STAND_IN
    print("An import downloads k-Wave over a wrapper in its place")


def main() -> None:
    installed = importlib.util.find_spec("kwave")
    if installed is None or installed.origin is None:
        sys.exit(f"{sys.executable} lacks k-wave-python.")
    launcher = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "stoneley").resolve()
    with tempfile.TemporaryDirectory() as scratch, mock.patch("urllib.request.urlretrieve", download_stand_in):
        shutil.copytree(Path(installed.origin).parent, Path(scratch, "kwave"), ignore=shutil.ignore_patterns("bin"))
        sys.path.insert(0, scratch)
        tempfile.tempdir = scratch
        wrapper = Path(scratch, "stoneley-kwave")
        script = next(code for code in blocks("sh") if code.startswith("#!"))
        wrapper.write_text(script.replace("/path/to/stoneley", f"'{launcher}'"))
        wrapper.chmod(0o755)
        check(wrapper)


if __name__ == "__main__":
    main()
