"""Writes, runs and scores seeded hard cases. docs/development/hard-cases.md describes them."""

import argparse
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from draw import draw
from gridding import write_grid
from ramp import frame, has_thick_ramp, levelled, turned_back
from score import score, summarise


def write(args: argparse.Namespace) -> None:
    for number in args.only or range(1, args.count + 1):
        case, folder = draw(args.seed, number, args.dimensions), args.folder / "cases" / f"{number:03}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "layers.toml").write_text((levelled(case) if has_thick_ramp(case) else case).text())
        if has_thick_ramp(case):
            np.savetxt(folder / "frame.txt", frame(case.stack.normal))
        (folder / "case.toml").write_text(case.text(None if case.form == "layers" else write_grid(case, folder)))


def reference_of(case: Path, args: argparse.Namespace) -> Path:
    """Named by the digest of the layered case, so that a stale reference is never used."""
    digest = hashlib.sha256((case / "layers.toml").read_bytes()).hexdigest()[:12]
    folder: Path = args.references or args.folder / "references"
    return folder / f"{case.name}-{digest}.csv"


def selected(args: argparse.Namespace) -> list[Path]:
    cases = sorted((args.folder / "cases").iterdir())
    return [case for case in cases if not args.only or int(case.name) in args.only]


def for_each(args: argparse.Namespace, work: Callable[[Path], None]) -> None:
    with ThreadPoolExecutor(args.jobs) as pool:
        list(pool.map(work, selected(args)))


def refer(args: argparse.Namespace) -> None:
    def compute(case: Path) -> None:
        reference = reference_of(case, args)
        if not reference.exists():
            start = time.monotonic()
            command = [sys.executable, args.program, case / "layers.toml"]
            traces = subprocess.check_output(command, env=os.environ | {"OMP_NUM_THREADS": "1"}, text=True)
            if (case / "frame.txt").exists():
                traces = turned_back(traces, np.loadtxt(case / "frame.txt"))
            reference.parent.mkdir(parents=True, exist_ok=True)
            partial = reference.with_suffix(".part")
            partial.write_text(traces)
            partial.replace(reference)
            print(f"{case.name} {time.monotonic() - start:.1f} s", flush=True)

    for_each(args, compute)


def run(args: argparse.Namespace) -> None:
    def simulate(case: Path) -> None:
        folder = args.runs / case.name
        if (folder / "ending.json").exists() and not args.again:
            return
        shutil.rmtree(folder / "out", ignore_errors=True)
        (folder / "ending.json").unlink(missing_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
        command = [*shlex.split(args.stoneley), "simulate", case / "case.toml", "--out", folder / "out"]
        start = time.monotonic()
        status: int | None
        with (folder / "log").open("w") as log:
            try:
                status = subprocess.call(
                    command + shlex.split(args.flags), stdout=log, stderr=log, timeout=args.timeout
                )
            except subprocess.TimeoutExpired:
                status = None
        seconds = time.monotonic() - start
        (folder / "ending.json").write_text(json.dumps({"exit": status, "seconds": seconds}))
        print(f"{case.name} {seconds:.1f} s, {'timed out' if status is None else f'status {status}'}", flush=True)

    for_each(args, simulate)


def report(args: argparse.Namespace) -> None:
    cases = selected(args)
    ended = [case for case in cases if (args.runs / case.name / "ending.json").exists()]
    met = summarise([score(case, args.runs / case.name, reference_of(case, args)) for case in ended])
    if len(ended) < len(cases):
        sys.exit(f"{len(cases) - len(ended)} of {len(cases)} cases have not been run")
    sys.exit(0 if all(met[:2] if args.few else met) else 1)


def numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def main() -> None:
    parser = argparse.ArgumentParser(prog="hard_cases", description=__doc__)
    commands = parser.add_subparsers(required=True)

    def command(name: str, action: Callable[[argparse.Namespace], None], text: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=text, description=text)
        sub.set_defaults(action=action)
        sub.add_argument("folder", type=Path, help="the set of cases")
        sub.add_argument("--only", type=numbers, help="case numbers, such as 3,17")
        return sub

    writing = command("write", write, "write cases from a seed")
    writing.add_argument("--seed", type=int, required=True)
    writing.add_argument("--count", type=int, default=120)
    writing.add_argument("--dimensions", type=int, choices=(2, 3), default=3)
    referring = command("refer", refer, "compute the references that are missing")
    referring.add_argument("program", type=Path, help="a Python program that prints a layered case's traces as CSV")
    running = command("run", run, "run the cases that have not ended yet")
    running.add_argument("--stoneley", default=shlex.quote(str(Path(__file__).resolve().parents[2] / "stoneley")))
    running.add_argument("--flags", default="", help="for simulate, as --flags='--method fd'")
    running.add_argument("--timeout", type=float, default=600, help="seconds for each case")
    running.add_argument("--again", action="store_true", help="also those that have ended")
    scoring = command("score", report, "score the runs; the status is 1 if an aim is missed")
    scoring.add_argument("--few", action="store_true", help="too few for statistics: only the first two aims count")
    for sub in running, scoring:
        sub.add_argument("runs", type=Path, help="the folder of results")
    for sub in referring, running:
        sub.add_argument("--jobs", type=int, default=1, help="cases at a time")
    for sub in referring, scoring:
        sub.add_argument("--references", type=Path, help="their folder, if not in the set")
    args = parser.parse_args()
    args.action(args)


if __name__ == "__main__":
    main()
