"""Reads a folder of recorded histories, and hands them to the product's statistics."""

import io
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

PROGRAM = Path(__file__).parents[2] / "build/bin/history-replay"


def read_histories(folder: Path) -> dict[str, np.ndarray]:
    """Costs by run and benchmark, from NAME.csv[.gz] with the columns run, benchmark, value and better."""
    histories = {}
    for path in sorted([*folder.glob("*.csv"), *folder.glob("*.csv.gz")]):
        rows = pd.read_csv(path, keep_default_na=False, usecols=["run", "benchmark", "value", "better"])
        rows["cost"] = np.log(rows.value) * np.where(rows.better == "higher", -1, 1)
        table = rows.pivot(index="run", columns="benchmark", values="cost")
        histories[path.name.partition(".")[0]] = table.to_numpy()
    if not histories:
        sys.exit(f"{folder} holds no .csv or .csv.gz file")
    return histories


def ask_product(costs: np.ndarray, *arguments: object) -> list[list[str]]:
    """The words of each line that history-replay prints."""
    table = io.StringIO()
    np.savetxt(table, costs, fmt="%.7f", header="{} {}".format(*costs.shape), comments="")
    output = subprocess.check_output([PROGRAM, *map(str, arguments)], input=table.getvalue(), text=True)
    return [line.split() for line in output.splitlines()]


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for cells in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(cells)} |")
    print()
