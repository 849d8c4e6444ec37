"""Times each workload of tensor-bench beside tensordict, in turns, and prints Markdown tables."""

import argparse
import gc
import json
import re
import subprocess
import tempfile
import time
import warnings
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

import model_workloads
import structure_workloads
import torch
import value_workloads
from workload import WORKLOADS, Workload

SECONDS_PER_TURN = 0.015
FLAT_ITERATION = ("keys/items", "keys/keys", "keys/values")
BULK = tuple(f"large/{name}" for name in ("full_like", "zeros_like", "ones_like", "clone", "stack", "cat"))


@dataclass(frozen=True)
class Row:
    """Medians over the rounds, in nanoseconds and in times faster."""

    name: str
    theirs: float
    ours: float
    ratio: float
    threaded_ratio: float

    @property
    def target(self) -> int:
        if self.name in FLAT_ITERATION or self.name.startswith("save/"):
            return 1
        if self.name in BULK or self.name.startswith("vmap/vmap_transformer_speed["):
            return 5
        return 10 if self.name.startswith("vmap/") else 2


def time_tdict(program: Path, name: str, *options: str) -> float:
    pattern = re.sub(r"[][]", ".", name)
    command = [str(program), f"--benchmark_filter=^{pattern}$", f"--benchmark_min_time={SECONDS_PER_TURN}"]
    output = subprocess.check_output(
        [*command, "--benchmark_format=json", *options], stderr=subprocess.DEVNULL
    )
    (result,) = json.loads(output)["benchmarks"]
    return float(result["real_time"])


def time_tensordict(workload: Workload, fixture: Any) -> float:
    work, calls = workload.work, 1
    while True:
        fixtures = [workload.make() if workload.fresh else fixture for _ in range(calls)]
        gc.disable()
        start = time.perf_counter()
        for each in fixtures:
            work(each)
        seconds = time.perf_counter() - start
        gc.enable()
        # Fresh fixtures take far longer to make than to use.
        if seconds >= SECONDS_PER_TURN / (10 if workload.fresh else 1):
            return seconds / calls * 1e9
        calls *= 3


def measure(program: Path, name: str, rounds: int) -> Row:
    workload = WORKLOADS[name]
    fixture = workload.make()
    workload.work(fixture)
    turns = []
    for _ in range(rounds):
        theirs = time_tensordict(workload, fixture)
        ours = time_tdict(program, name)
        # These start threads of their own anyway.
        has_threads = name in BULK or name.startswith("save/")
        threaded = ours if has_threads else time_tdict(program, name, "--second_thread")
        turns.append((theirs, ours, theirs / ours, theirs / threaded))
    return Row(name, *(median(column) for column in zip(*turns, strict=True)))


def duration(nanoseconds: float) -> str:
    unit, scale = next(
        pair for pair in (("ms", 1e6), ("µs", 1e3), ("ns", 1.0)) if nanoseconds >= pair[1] or pair[1] == 1
    )
    return f"{nanoseconds / scale:.3g} {unit}".replace("1e+03", "1000")


def times(ratio: float, target: int = 0) -> str:
    text = f"{ratio:.0f}" if ratio >= 20 else f"{ratio:.1f}" if ratio >= 1 else f"{ratio:.2f}"
    return text if ratio >= target else f"**{text}**"


def print_summary(rows: list[Row]) -> None:
    groups: dict[str, list[Row]] = {"all but lazy": [row for row in rows if not row.name.startswith("lazy/")]}
    for row in rows:
        groups.setdefault(row.name.split("/")[0], []).append(row)
    print(
        "\n| Group | Workloads | Geometric mean | With threads | Lowest |\n| --- | ---: | ---: | ---: | ---: |"
    )
    for group, members in groups.items():
        if members:
            ratios = [row.ratio for row in members]
            threaded = geometric_mean(row.threaded_ratio for row in members)
            print(
                f"| {group} | {len(members)} | {times(geometric_mean(ratios))} | {times(threaded)} | {times(min(ratios))} |"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the tensor-bench to run")
    parser.add_argument("filter", nargs="?", default="", help="a regular expression that names must match")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")

    names = subprocess.check_output([arguments.program, "--benchmark_list_tests"], text=True).split()
    rows = []
    with tempfile.TemporaryDirectory() as scratch, torch.no_grad():
        structure_workloads.register()
        value_workloads.register()
        model_workloads.register(Path(scratch))
        if unknown := WORKLOADS.keys() - names:
            raise SystemExit(f"tensor-bench lacks {sorted(unknown)}")

        print("| Workload | tensordict | tdict | Times faster | With threads | Target |")
        print("| --- | ---: | ---: | ---: | ---: | ---: |")
        for name in names:
            if name in WORKLOADS and re.search(arguments.filter, name):
                row = measure(arguments.program, name, arguments.rounds)
                rows.append(row)
                ratios = f"{times(row.ratio, row.target)} | {times(row.threaded_ratio, row.target)}"
                print(
                    f"| `{name}` | {duration(row.theirs)} | {duration(row.ours)} | {ratios} | {row.target} |",
                    flush=True,
                )
    print_summary(rows)
    print("\nNot compared:", ", ".join(f"`{name}`" for name in names if name not in WORKLOADS))


if __name__ == "__main__":
    main()
