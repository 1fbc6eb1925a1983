"""Writes k-Wave's input files, and compares its output files. Needs h5py."""
import os
import pathlib

import h5py
import numpy as np

ROOT = pathlib.Path(__file__).resolve().parents[2]
STONELEY = [os.environ.get("STONELEY", str(ROOT / "stoneley")), "kwave"]
FLAGS = "p0_source p_source ux_source uy_source uz_source transducer_source nonuniform_grid nonlinear absorbing axisymmetric"


def distance(shape, centre):
    """From a point, given as shares of the grid, in points. Arrays are indexed [z, y, x]."""
    axes = np.ogrid[tuple(slice(n) for n in shape)]
    return np.sqrt(sum((a - round(c * (n - 1))) ** 2 for a, c, n in zip(axes, centre, shape)))


def base(nx, ny, nz, steps, pml=4, uniform=False):
    """A smooth ball of faster, denser fluid in water, with no source."""
    shape = (nz, ny, nx)
    ball = 0.0 if uniform else 0.5 - 0.5 * np.tanh((distance(shape, (0.5, 0.55, 0.6)) - nx / 6) / 2)
    rho = 1000 + 200 * ball
    data = {f"{name}_flag": 0 for name in FLAGS.split()}
    data.update(Nx=nx, Ny=ny, Nz=nz, Nt=steps, c0=1500 + 300 * ball, rho0=rho, c_ref=1800.0, dt=0.3e-4 / 1800)
    for i, axis in enumerate("xyz"[: 3 if nz > 1 else 2]):
        data.update({f"d{axis}": 1e-4 * (1 + i / 10), f"pml_{axis}_size": pml, f"pml_{axis}_alpha": 2.0})
        data[f"rho0_sg{axis}"] = rho if uniform else (rho + np.roll(rho, -1, 2 - i)) / 2
    sensors = np.flatnonzero(abs(distance(shape, (0.5, 0.5, 0.5)) - min(nx, ny) / 4) < 0.3)
    return data | dict(sensor_mask_type=0, sensor_mask_index=sensors[:: -(len(sensors) // 40 + 1)] + 1)


def shape_of(data):
    return data["Nz"], data["Ny"], data["Nx"]


def initial(data, pascals=1e6, width=2.5, centre=(0.45, 0.5, 0.4)):
    return data | dict(p0_source_flag=1, p0_source_input=pascals * np.exp(-((distance(shape_of(data), centre) / width) ** 2) / 2))


def tissue(data, power=1.5):
    more = (data["c0"] - 1500) / 300
    return data | dict(nonlinear_flag=1, BonA=5 + 3 * more, absorbing_flag=1, alpha_power=power, alpha_coeff=0.5 + 2 * more)


def write(path, data, minor=2, **storage):
    with h5py.File(path, "w") as file:
        header = dict(created_by="Stoneley's validation", creation_date="", file_description="test", file_type="input")
        for name, text in (header | dict(major_version="1", minor_version=str(minor))).items():
            file.attrs[name] = np.bytes_(text or "-")
        for name, value in data.items():
            value = np.asarray(value)
            whole = value.dtype.kind in "iu"
            value = value.reshape((1,) * (3 - value.ndim) + value.shape).astype("u8" if whole else "f4")
            dataset = file.create_dataset(name, data=value, **(storage if value.size > 1 else {}))
            dataset.attrs["data_type"] = np.bytes_("long" if whole else "float")
            dataset.attrs["domain_type"] = np.bytes_("complex" if "shift" in name else "real")


def datasets(path):
    found = {}
    with h5py.File(path) as file:
        file.visititems(lambda name, d: found.update({name: (d[...], dict(d.attrs))}) if isinstance(d, h5py.Dataset) else None)
    return found


def misfit(path, reference):
    """The worst dataset's largest error over its largest value, and its name. Any other difference raises."""
    ours, theirs = datasets(path), datasets(reference)
    assert ours.keys() == theirs.keys(), ours.keys() ^ theirs.keys()
    errors = []
    for name, (expected, attributes) in theirs.items():
        values = ours[name][0]
        assert (values.shape, values.dtype, ours[name][1]) == (expected.shape, expected.dtype, attributes), name
        assert np.isfinite(values).all() and np.isfinite(expected).all(), name
        errors.append((np.abs(values.astype(float) - expected).max() / (np.abs(expected).max() or 1), name))
    return max(errors)
