"""Draws hard cases. Lengths are chosen in wavelengths of the slowest wave at the centre frequency."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from case import DOWN, Case, Material, Stack, Table, Vec3, dot, rounded
from gridding import jump_offset

T = TypeVar("T")

# The chance of each trait. docs/development/hard-cases.md says what they mean.
TRAITS = {
    "contrast": 0.35,
    "vpvs": 0.27,
    "q": 0.3,
    "water": 0.35,
    "dip": 0.3,
    "thin": 0.25,
    "long": 0.2,
    "near": 0.27,
    "interface": 0.35,
    "offset": 0.22,
    "coda": 0.2,
}
FORMS = ["layers"] * 11 + ["log"] * 3 + ["section"] * 4 + ["volume"] * 2

# Sizes are drawn again, with the same traits and materials, while a case costs more than these:
# linear systems that the reference solves, and point updates of a plain finite-difference run.
MOST_SYSTEMS = 6e5
MOST_UPDATES = 6e8
ATTEMPTS = 40

# In periods: the wavelet's delay, and the time from its peak until it has passed.
DELAY = 1.5
TAIL = 0.8


def draw(seed: int, number: int, dimensions: int = 3) -> Case:
    """The case of this number, which does not depend on how many others are drawn."""
    drawing = Drawing(random.Random(f"{seed}/{number}"), dimensions)
    materials = drawing.materials()
    cases = []
    for _ in range(ATTEMPTS):
        cases.append(drawing.case(materials))
        if cost(cases[-1]) <= 1:
            break
    return min(cases, key=cost)


def cost(case: Case) -> float:
    """The larger of the reference's and the run's cost, each over its budget."""
    stack, periods = case.stack, case.duration * case.frequency
    depth = dot(stack.normal, case.source_position)
    nearest = min(abs(dot(stack.normal, p) - depth) for p, _ in case.receivers.values())
    systems = 64 * periods**2 * stack.speed_ratio * (2.6 + 2.5 * case.wavelength / nearest)
    points = math.prod(11 * (case.high[axis] - case.low[axis]) / case.wavelength + 24 for axis in case.axes)
    return max(systems / MOST_SYSTEMS, points * 24 * stack.speed_ratio * periods / MOST_UPDATES)


class Drawing:
    """One case's traits, and the random choices that follow from them."""

    def __init__(self, stream: random.Random, dimensions: int) -> None:
        self.stream = stream
        self.planar = dimensions == 2
        self.form = self.pick(FORMS)
        if self.planar and self.form == "volume":
            self.form = "section"
        self.traits: list[str] = []
        while not 1 <= len(self.traits) <= 5:
            self.traits = [trait for trait, chance in TRAITS.items() if self.chance(chance)]
        if self.form == "log" and self.has("dip"):
            self.form = "section"
        self.dipping_grid = self.has("dip") and self.form != "layers"
        if self.dipping_grid:  # Its box must outrun the fastest wave: see box_with_room.
            self.drop("contrast", "vpvs", "coda", "long", *(["thin"] if self.form == "volume" else []))
        if self.has("dip") and self.has("water"):  # The reference takes one dipping interface.
            self.drop("contrast")
        if self.has("coda"):
            self.drop("long")
        self.frequency = self.pick([1.0, 2.0, 5.0, 10.0, 20.0])

    def has(self, trait: str) -> bool:
        return trait in self.traits

    def drop(self, *traits: str) -> None:
        self.traits = [trait for trait in self.traits if trait not in traits]

    # Only random() is promised to give the same stream in every release of Python.
    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.stream.random()

    def chance(self, probability: float) -> bool:
        return self.stream.random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.between(0, len(options)))]

    def up_to(self, low: float, extreme: float) -> float:
        """A value that is the extreme itself one time in five."""
        return extreme if self.chance(0.2) else self.between(low, extreme)

    def materials(self) -> list[Material]:
        water, dip = self.has("water"), self.has("dip")
        ratio = self.up_to(4, 8) if self.has("vpvs") else self.between(1.6, 1.8 if self.dipping_grid else 2.2)
        if self.has("vpvs"):
            vs = self.between(1550, 1900) / ratio
        elif self.has("contrast"):
            vs = self.between(150, 350) + 200 * water
        else:
            vs = self.between(900, 2200)
        rocks = [Material(vs * ratio, vs, self.between(1600, 2100))]
        if not (water and (dip or (not self.has("contrast") and self.chance(0.5)))):
            most = 1.5 if self.dipping_grid else 2.2
            stiff = vs * (self.up_to(4, 10) if self.has("contrast") else self.between(1.2, most))
            vp = max(stiff * self.between(1.6, 1.9), 1.05 * rocks[0].vp)
            rocks.append(Material(vp, stiff, self.between(2200, 2700)))
            if not dip and not water and self.chance(0.35):  # A lid over the slow layer, or a step down to the rock.
                middle = math.sqrt(vs * stiff)
                rocks.insert(self.pick([0, 1]), Material(middle * self.between(1.7, 2.2), middle, 2150))
        if self.has("q"):
            qs = self.up_to(30, 5)
            qualities = [qs * (rock.vs / vs) for rock in rocks]
            rocks = [replace(r, qs=q, qp=q * self.between(1, 1.8)) for r, q in zip(rocks, qualities, strict=True)]
        if water and not any(map(self.has, ("contrast", "vpvs", "offset"))) and self.chance(0.2):
            rocks = [replace(rock, vs=0, qs=None) for rock in rocks]
            self.traits.append("acoustic")
        rocks = [Material(*(v and rounded(v) for v in vars(rock).values())) for rock in rocks]
        return [Material(1500, 0, 1000)] * water + rocks

    def normal(self) -> Vec3:
        if not self.has("dip"):
            return DOWN
        # A staircase along both axes is coarse, which only a weak jump forgives.
        both_axes = not self.planar and (self.form == "layers" or (self.form == "volume" and not self.has("water")))
        azimuth = self.between(0, 2 * math.pi) if both_axes and self.chance(0.6) else self.pick([0, math.pi])
        dip = math.radians(self.up_to(5, 70))
        x, y = (round(math.tan(dip) * part, 3) for part in (math.cos(azimuth), math.sin(azimuth)))
        length = math.hypot(x, y, 1)
        return (rounded(x / length, 14) + 0.0, rounded(y / length, 14) + 0.0, rounded(1 / length, 14))

    def case(self, materials: list[Material]) -> Case:
        wavelength = min(m.slowest for m in materials) / self.frequency
        normal = self.normal()
        samples = 2048 if normal == DOWN else 40 if normal[1] else 200
        step = 0 if self.form == "layers" else 2.0 ** round(math.log2(wavelength / samples))
        tops = [0.0]
        if normal == DOWN:
            tops = []
            for _ in materials[1:]:
                tops.append(rounded((tops[-1] if tops else 0) + wavelength * self.between(0.15, 0.8)))
        if step:
            offsets = [jump_offset(a, b, normal) for a, b in zip(materials, materials[1:], strict=False)]
            tops = [(top // step + offset) * step for top, offset in zip(tops, offsets, strict=True)]
        stack = Stack(materials, tops, normal)
        free_top = normal == DOWN and self.chance(0.9)
        low, high = self.box(stack, wavelength)
        source = self.source_position(stack, low, high, wavelength)
        receivers = self.receivers(stack, low, high, source, wavelength, step, free_top)

        farthest = max(math.dist(source, position) for position, _ in receivers.values()) / wavelength
        periods = DELAY + farthest + TAIL
        if self.dipping_grid:
            low, high = box_with_room(stack, low, high, (periods - DELAY + TAIL) * wavelength)
        elif self.has("coda"):
            periods = 10 * max(b - a for a, b in zip(low, high, strict=True)) / wavelength
        else:
            periods += self.between(0.5, 2.5) + self.has("offset")
        return Case(
            traits=self.traits,
            form=self.form,
            step=step,
            stack=stack,
            low=low,
            high=high,
            free_top=free_top,
            frequency=self.frequency,
            duration=periods / self.frequency,
            source=self.source(stack.at(source)),
            source_position=source,
            receivers=receivers,
        )

    def box(self, stack: Stack, wavelength: float) -> tuple[Vec3, Vec3]:
        small = self.has("coda") or self.dipping_grid
        x, y = (wavelength * (self.between(1, 1.6) if small else self.between(1.5, 3.5)) for _ in "xy")
        if self.has("long"):
            x, y = wavelength * self.between(5, 10), wavelength * self.between(0.8, 1.5)
        if self.has("thin"):
            y = wavelength * self.between(0.05, 0.4)
        if self.planar:  # A thin section is narrow. Any other is as much longer as it is cheaper.
            x, y = y if self.has("thin") else x * (1 if small else self.between(1, 3)), 0
        x, y = rounded(x / 2, 3), rounded(y / 2, 3)
        if stack.normal == DOWN:
            z = stack.tops[-1] + wavelength * self.between(0.3, 0.5 if small or self.has("thin") else 1.2)
            return (-x, -y, 0), (x, y, rounded(z, 3))
        z = rounded(wavelength * (self.between(0.5, 0.8) if small else self.between(0.7, 1.5)), 3)
        return (-x, -y, -z), (x, y, z)

    def point(self, low: Vec3, high: Vec3) -> Vec3:
        x, y, z = (rounded(a + (b - a) * self.between(0.03, 0.97)) for a, b in zip(low, high, strict=True))
        return x, y, z

    def source_position(self, stack: Stack, low: Vec3, high: Vec3, wavelength: float) -> Vec3:
        """Toward one end of the box, and in a solid if it is to leave an offset."""
        planes = stack.tops + [0.0] * (stack.normal == DOWN)
        while True:
            position = self.point(low, (low[0] / 2 if self.has("long") else high[0] / 2, high[1], high[2]))
            clear = min(abs(dot(stack.normal, position) - plane) for plane in planes) > 0.06 * wavelength
            if clear and (stack.at(position).vs or not self.has("offset") or self.chance(0.001)):
                return position

    def source(self, material: Material) -> Table:
        delay = rounded(DELAY / self.frequency)
        wavelet: Table = {"type": "ricker", "frequency": self.frequency, "delay": delay}
        if not material.vs:
            return {"type": "pressure", "amplitude": 1000, "wavelet": wavelet}
        if self.has("offset"):
            wavelet = {"type": "step", "sigma": rounded(0.22 / self.frequency), "delay": delay}
        axes = "xz" if self.planar else "xyz"
        if self.chance(0.4):
            return {"type": "force", "force": [rounded(self.between(-1e6, 1e6)) for _ in axes], "wavelet": wavelet}
        keys = ("xx", "zz", "xz") if self.planar else ("xx", "yy", "zz", "xy", "xz", "yz")
        moment = {key: rounded(self.between(-1e9, 1e9)) for key in keys}
        return {"type": "moment", "moment": moment, "wavelet": wavelet}

    def receivers(
        self, stack: Stack, low: Vec3, high: Vec3, source: Vec3, wavelength: float, step: float, free_top: bool
    ) -> dict[str, tuple[Vec3, str]]:
        """Receivers named for their places. One that finds no room in the box is left out."""
        kinds = ["ANY1", "ANY2", "FAR"] + ["TOP"] * bool(free_top and stack.materials[0].vs)
        kinds += ["NEAR"] * self.has("near") + ["ON1", "ON2"] * self.has("interface")
        found = {}
        for kind in kinds:
            for _ in range(200):
                position = self.point((high[0] * 0.7, low[1], low[2]) if kind == "FAR" else low, high)
                if kind == "TOP":
                    position = (position[0], position[1], 0)
                elif kind == "NEAR":
                    reach = wavelength * self.between(0.03, 0.12)
                    corner = (1, 0 if self.planar else 1, 1)
                    position = self.point(moved(source, corner, -reach), moved(source, corner, reach))
                elif kind.startswith("ON"):
                    position = on_interface(stack, position, self.pick(stack.tops), step, wavelength)
                # The reference's cost grows as a receiver nears the source's depth.
                across = abs(dot(stack.normal, position) - dot(stack.normal, source)) / wavelength
                least = 0.03 if kind == "NEAR" else 0.05 if kind in ("TOP", "ON1", "ON2") else 0.2
                inside = all(a <= p <= b for a, p, b in zip(low, position, high, strict=True))
                # A staircase has a near field of its own, and a fluid's velocity is not continuous across it.
                off_stairs = min(abs(dot(stack.normal, position) - top) for top in stack.tops) > 2 * step
                if inside and across > least and (off_stairs or kind.startswith("ON")):
                    motion = "displacement" if self.has("offset") else "velocity"
                    found[kind] = (position, motion if stack.at(position).vs else "pressure")
                    break
        return found


def moved(position: Vec3, direction: Vec3, distance: float) -> Vec3:
    x, y, z = (rounded(p + distance * d, 9) for p, d in zip(position, direction, strict=True))
    return x, y, z


def on_interface(stack: Stack, position: Vec3, top: float, step: float, wavelength: float) -> Vec3:
    """The interface's nearest point. If it dips, just so far below that rounding or a stair cannot change the side."""
    if stack.normal == DOWN:
        return position[0], position[1], top
    return moved(position, stack.normal, top - dot(stack.normal, position) + max(1.5 * step, 1e-6 * wavelength))


def box_with_room(stack: Stack, low: Vec3, high: Vec3, slow_path: float) -> tuple[Vec3, Vec3]:
    """Widens a dipping grid's box until no wave returns in time from its faces, where the interface stops dipping.

    `slow_path` is how far the slowest wave goes in that time.
    """
    tilted = [n != 0 for n in stack.normal]
    radius = slow_path * stack.speed_ratio / 2 + 0.7 * math.hypot(*(h for h, t in zip(high, tilted, strict=True) if t))
    x, y, z = (
        rounded(max(h, radius * math.sqrt(1 - n * n)), 3) if n else h for h, n in zip(high, stack.normal, strict=True)
    )
    return (-x, -y, -z), (x, y, z)
