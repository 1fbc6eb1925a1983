"""A layered case, and its text as a case file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

Vec3 = tuple[float, float, float]
Table = dict[str, object]
DOWN: Vec3 = (0.0, 0.0, 1.0)


def dot(a: Vec3, b: Vec3) -> float:
    return sum(p * q for p, q in zip(a, b, strict=True))


def along(axes: tuple[int, ...], values: Sequence[float]) -> list[float]:
    return [values[axis] for axis in axes]


def rounded(value: float, digits: int = 4) -> float:
    """The value to so many significant digits, which every platform then agrees on."""
    return float(f"{value:.{digits}g}")


@dataclass(frozen=True)
class Material:
    vp: float
    vs: float
    density: float
    qp: float | None = None
    qs: float | None = None

    @property
    def slowest(self) -> float:
        return self.vs or self.vp


@dataclass(frozen=True)
class Stack:
    """Parallel layers. The one after materials[i] starts where normal . position = tops[i]."""

    materials: list[Material]
    tops: list[float]
    normal: Vec3

    def at(self, position: Vec3) -> Material:
        return self.materials[sum(top <= dot(self.normal, position) for top in self.tops)]

    @property
    def slowest(self) -> float:
        return min(m.slowest for m in self.materials)

    @property
    def speed_ratio(self) -> float:
        return max(m.vp for m in self.materials) / self.slowest

    def tables(self, axes: tuple[int, ...]) -> list[Table]:
        tables: list[Table] = [{k: v for k, v in vars(m).items() if v} for m in self.materials]
        for table, top in zip(tables[1:], self.tops, strict=True):
            plane = {
                "point": along(axes, (0, 0, rounded(top / self.normal[2], 12))),
                "normal": along(axes, self.normal),
            }
            table["top"] = top if self.normal == DOWN else plane
        return tables


@dataclass(frozen=True)
class Case:
    """`form` is layers, log, section or volume; `step` is a grid's spacing across the layers."""

    traits: list[str]
    form: str
    step: float
    stack: Stack
    low: Vec3
    high: Vec3
    free_top: bool
    frequency: float
    duration: float
    source: Table
    source_position: Vec3
    receivers: dict[str, tuple[Vec3, str]]

    @property
    def wavelength(self) -> float:
        return self.stack.slowest / self.frequency

    @property
    def axes(self) -> tuple[int, ...]:
        """A 2D case has no width."""
        return (0, 1, 2) if self.high[1] else (0, 2)

    def text(self, grid: Table | None = None) -> str:
        """The case file: with the layers, or with this grid in their place."""
        domain: Table = {"xyz"[i]: [self.low[i], self.high[i]] for i in self.axes}
        interval = rounded(0.08 / self.frequency)
        duration = rounded(round(self.duration / interval) * interval, 9)
        tables: list[tuple[str, Table]] = [
            ("[domain]", domain | {"top": "free" if self.free_top else "absorbing"}),
            ("[time]", {"duration": duration, "sample_interval": interval}),
        ]
        if any(m.qp for m in self.stack.materials):
            tables.append(("[model]", {"reference_frequency": self.frequency}))
        if grid:
            tables.append(("[model.grid]", grid))
        else:
            tables += [("[[model.layers]]", layer) for layer in self.stack.tables(self.axes)]
        tables.append(("[[sources]]", self.source | {"position": along(self.axes, self.source_position)}))
        for name, (position, record) in self.receivers.items():
            tables.append(("[[receivers]]", {"name": name, "position": along(self.axes, position), "record": record}))
        body = ("\n".join([header, *_pairs(table)]) for header, table in tables)
        return f"# {' '.join([self.form, *self.traits])}\n" + "\n\n".join(body) + "\n"


def _pairs(table: Table) -> list[str]:
    return [
        f"{key} = {{ {', '.join(_pairs(value))} }}" if isinstance(value, dict) else f"{key} = {json.dumps(value)}"
        for key, value in table.items()
    ]
