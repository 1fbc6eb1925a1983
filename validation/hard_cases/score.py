"""Scores runs against their references."""

import json
import math
import statistics
from dataclasses import dataclass
from pathlib import Path

import numpy as np


@dataclass(frozen=True)
class Score:
    name: str
    traits: str
    status: str
    seconds: float
    method: str = "-"
    passes: int = 0
    tolerance: float = math.nan
    error: float = math.nan
    measured: float = math.nan
    worst: str = "-"

    @property
    def wrong(self) -> bool:
        return self.status == "done" and not self.error <= self.tolerance

    def line(self) -> str:
        return (
            f"{self.name:4} {self.method:6} {self.status:10} {self.passes:6} {self.seconds:7.1f} {self.error:8.4f} "
            f"{self.measured:8.4f} {self.worst:5} {'WRONG' if self.wrong else '':5} {self.traits}"
        )


def misfits(traces: Path, reference: Path) -> dict[str, float]:
    """For each receiver, the 2-norm of the error over that of the reference, over all components."""
    ours, truth = (_columns(path) for path in (traces, reference))
    times = truth.pop("time")
    if len(ours["time"]) != len(times):
        return {"-": math.inf}
    result = {}
    for receiver in {column.rpartition(".")[0] for column in truth}:
        columns = [column for column in truth if column.rpartition(".")[0] == receiver]
        error = np.linalg.norm([ours[c] - truth[c] for c in columns]) / np.linalg.norm([truth[c] for c in columns])
        result[receiver] = math.inf if math.isnan(error) else float(error)
    return result


def _columns(path: Path) -> dict[str, np.ndarray]:
    header, *rows = path.read_text().splitlines()
    return dict(zip(header.split(","), np.loadtxt(rows, delimiter=",", ndmin=2).T, strict=True))


def score(case: Path, run: Path, reference: Path) -> Score:
    traits = (case / "case.toml").read_text().partition("\n")[0].removeprefix("# ")
    ending = json.loads((run / "ending.json").read_text())
    if ending["exit"] is None or not (run / "out/run.json").exists():
        status = {None: "timeout", 2: "refused"}.get(ending["exit"], "crashed")
        return Score(case.name, traits, status, ending["seconds"])
    report = json.loads((run / "out/run.json").read_text())
    errors = misfits(run / "out/traces.csv", reference) if report["status"] != "failed" else {"-": math.nan}
    worst = max(errors, key=lambda receiver: errors[receiver])
    measured = report.get("measured_error")
    return Score(
        name=case.name,
        traits=traits,
        status=report["status"],
        seconds=ending["seconds"],
        method=report["method"],
        passes=len(report.get("passes", [report])),
        tolerance=report["plan"]["tolerance"],
        error=errors[worst],
        measured=math.nan if measured is None else float(measured),
        worst=worst,
    )


def summarise(scores: list[Score]) -> list[bool]:
    """Prints the table and the four figures, and returns whether each meets its aim."""
    print("case method status     passes seconds    error measured worst       traits")
    for each in scores:
        print(each.line())
    done = [s for s in scores if s.status == "done"]
    wrong = sum(s.wrong for s in scores)
    median = statistics.median(s.error / s.tolerance for s in done) if done else math.nan
    honest = sum(s.error / 3 <= s.measured <= 3 * s.error for s in scores)
    count = len(scores)
    figures = [
        (f"done over the tolerance: {wrong} (aim: none)", wrong == 0),
        (f"done: {len(done)} of {count} (aim: 95%)", len(done) >= 0.95 * count),
        (f"median error of those done: {median:.2f} of the tolerance (aim: over 0.2)", median > 0.2),
        (f"measured_error within a factor of 3: {honest} of {count} (aim: 90%)", honest >= 0.9 * count),
    ]
    print(f"\n{sum(s.seconds for s in scores):.0f} s in all")
    for text, met in figures:
        print("met   " if met else "MISSED", text)
    return [met for _, met in figures]
