"""Samples layers on a grid so that the layers' seismograms are also the grid's.

Along each axis that the interfaces tilt toward, the spacing is `step` over that component of their
normal. The samples then lie on planes a step apart, parallel to the interfaces. A seabed is sharp
and halfway between two such planes. Between solids, or between fluids, the grid has a trilinear
ramp, which is stiffer than a jump at its middle: the jump is put where it has the ramp's compliance.
"""

import itertools
import math
from pathlib import Path

import numpy as np
from case import Case, Material, Table, Vec3, along, rounded

# Samples along an axis that the grid has and the layers do not vary along.
IDLE_SAMPLES = 5


def jump_offset(above: Material, below: Material, normal: Vec3) -> float:
    """How many steps past a plane of samples the jump lies that stands for the grid's ramp."""
    if bool(above.vs) != bool(below.vs):
        return 0.5
    axes = sum(component != 0 for component in normal)
    inside = np.meshgrid(*[(np.arange(48) + 0.5) / 48] * axes)
    first, last = (1 / (m.density * m.slowest**2) for m in (above, below))
    thickness = 0.0
    for corners_above in range(axes):
        share = sum(
            math.prod(u if bit else 1 - u for u, bit in zip(inside, corner, strict=True))
            for corner in itertools.product((0, 1), repeat=axes)
            if sum(corner) > corners_above
        )
        density = above.density + share * (below.density - above.density)
        speed = above.slowest + share * (below.slowest - above.slowest)
        thickness += float(np.mean((1 / (density * speed**2) - last) / (first - last)))
    return rounded(0.5 + thickness - axes / 2, 3)


def write_grid(case: Case, folder: Path) -> Table:
    """Writes a file for each property, and returns the [model.grid] table."""
    stack = case.stack
    has_axis = {"log": (False, False, True), "section": (True, False, True), "volume": (True, True, True)}[case.form]
    origin, spacing, shape = [], [], []
    for component, low, high, present in zip(stack.normal, case.low, case.high, has_axis, strict=True):
        if component:
            gap = case.step / abs(component)
            first = math.floor(low / gap)
            origin.append(first * gap)
            spacing.append(gap)
            shape.append(math.ceil(high / gap) - first + 1)
        else:
            origin.append(low)
            spacing.append(float(math.ceil((high - low) / (IDLE_SAMPLES - 1))))
            shape.append(IDLE_SAMPLES if present else 1)
    x, y, z = np.ix_(*(o + d * np.arange(n) for o, d, n in zip(origin, spacing, shape, strict=True)))
    layer = np.searchsorted(stack.tops, stack.normal[0] * x + stack.normal[1] * y + stack.normal[2] * z)
    table: Table = {
        "origin": along(case.axes, origin),
        "spacing": along(case.axes, spacing),
        "shape": along(case.axes, shape),
    }
    for key, absent in {"vp": 0, "vs": 0, "density": 0, "qp": math.inf, "qs": 0}.items():
        values = [getattr(m, key) for m in stack.materials]
        if any(values):
            np.array([v or absent for v in values], "<f4")[layer].tofile(folder / f"{key}.f32")
            table[key] = f"{key}.f32"
    return table
