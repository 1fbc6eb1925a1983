"""The reference of a grid that dips along both axes, whose samples are too far apart to stand for a jump.

Its trilinear ramp becomes thin layers. The case is turned so that they are level, and its traces are turned back.
"""

import io
import itertools
import math
from dataclasses import replace

import numpy as np
from case import DOWN, Case, Material, Stack, Vec3, rounded
from gridding import jump_offset

# The thin layers' edges, in steps from the last plane of samples above the jump.
EDGES = np.linspace(-1.25, 2.25, 15)
PAIRS = {"xx": (0, 0), "yy": (1, 1), "zz": (2, 2), "xy": (0, 1), "xz": (0, 2), "yz": (1, 2)}


def has_thick_ramp(case: Case) -> bool:
    kinds = {bool(material.vs) for material in case.stack.materials}
    return case.form == "volume" and all(case.stack.normal) and len(kinds) == 1


def frame(normal: Vec3) -> np.ndarray:
    """The rotation that turns a normal to point down."""
    along = np.cross((0, 1, 0), normal) / math.hypot(normal[0], normal[2])
    return np.array([along, np.cross(normal, along), normal])


def levelled(case: Case) -> Case:
    turn = frame(case.stack.normal)

    def turned(vector: object) -> Vec3:
        x, y, z = (rounded(value, 9) for value in turn @ np.array(vector))
        return x, y, z

    above, below = case.stack.materials
    plane = case.stack.tops[0] - case.step * jump_offset(above, below, case.stack.normal)
    tops = [rounded(plane + case.step * edge, 9) for edge in EDGES]
    source = dict(case.source)
    if "force" in source:
        source["force"] = turned(source["force"])
    if isinstance(moment := source.get("moment"), dict):
        tensor = np.array([[moment["".join(sorted(a + b))] for a in "xyz"] for b in "xyz"])
        source["moment"] = {name: rounded((turn @ tensor @ turn.T)[at], 9) for name, at in PAIRS.items()}
    reach = rounded(math.dist(case.low, case.high))
    return replace(
        case,
        stack=Stack([above, *_thin_layers(above, below), below], tops, DOWN),
        low=(-reach, -reach, -reach),
        high=(reach, reach, reach),
        source=source,
        source_position=turned(case.source_position),
        receivers={name: (turned(position), record) for name, (position, record) in case.receivers.items()},
    )


def turned_back(traces: str, turn: np.ndarray) -> str:
    header = traces.partition("\n")[0]
    table = np.loadtxt(io.StringIO(traces), delimiter=",", skiprows=1)
    for column, name in enumerate(header.split(",")):
        if name.endswith("x"):
            table[:, column : column + 3] = table[:, column : column + 3] @ turn
    text = io.StringIO()
    np.savetxt(text, table, fmt="%.9g", delimiter=",", header=header, comments="")
    return text.getvalue()


def _thin_layers(above: Material, below: Material) -> list[Material]:
    """Each has the grid's mean density over its planes, and the geometric means of its moduli."""
    inside = [axis.ravel() for axis in np.meshgrid(*[(np.arange(24) + 0.5) / 24] * 3)]
    depths, shares = [], []
    for corners_above in range(-3, 6):
        share = np.zeros_like(inside[0])
        for corner in itertools.product((0, 1), repeat=3):
            if sum(corner) > corners_above:
                share += np.prod([u if bit else 1 - u for u, bit in zip(inside, corner, strict=True)], axis=0)
        shares.append(share)
        depths.append(np.sum(inside, axis=0) - corners_above)
    layer = np.digitize(np.concatenate(depths), EDGES)
    return [_mixed(above, below, np.concatenate(shares)[layer == n]) for n in range(1, len(EDGES))]


def _mixed(above: Material, below: Material, shares: np.ndarray) -> Material:
    density = above.density + shares * (below.density - above.density)

    def speed(first: float, last: float) -> float:
        if not first:
            return 0
        modulus = np.exp(np.mean(np.log(density * (first + shares * (last - first)) ** 2)))
        return rounded(math.sqrt(modulus / density.mean()), 6)

    def quality(first: float | None, last: float | None) -> float | None:
        return rounded(1 / float(np.mean(1 / (first + shares * (last - first))))) if first and last else None

    return Material(
        speed(above.vp, below.vp),
        speed(above.vs, below.vs),
        rounded(density.mean(), 6),
        quality(above.qp, below.qp),
        quality(above.qs, below.qs),
    )
