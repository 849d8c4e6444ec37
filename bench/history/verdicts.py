"""How often verdicts from history are false alarms, and what they catch. Rates are means over histories."""

import argparse
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from histories import ask_product, print_table, read_histories

WINDOW = 60
COLUMNS = {
    "alarmed": "Clean PRs flagged",
    "at_once": "…without a re-run",
    "rerun": "Need the re-run",
    "one+20": "One +20%",
    "one+50": "One +50%",
    "scattered+20": "30% of them +20%",
}
INJECTIONS = {"one": "One", "scattered": "30%, at random", "adjacent": "30%, adjacent", "all": "All"}
SIZES = (5, 10, 20, 50)


def replay(histories: dict[str, np.ndarray], *arguments: float) -> pd.DataFrame:
    """Percentages, with a row for each history."""
    rates = {name: dict(ask_product(costs, "verdicts", *arguments)) for name, costs in histories.items()}
    return pd.DataFrame(rates).T.astype(float) * 100


def row(label: str, rates: pd.Series) -> list[str]:
    return [label, *(f"{rates[key]:.{2 if key in ('alarmed', 'at_once') else 1}f}%" for key in COLUMNS)]


def held_out(histories: dict[str, np.ndarray]) -> pd.DataFrame:
    """Each history's rates under the thresholds that do best on all the others."""
    grid = [replay(histories, WINDOW, *pair) for pair in product((4.25, 4.5, 4.75, 5, 5.5), (2.5, 3, 3.5, 4))]

    def merit(rates: pd.DataFrame, left_out: str) -> tuple[float, float]:
        others = rates.drop(left_out).mean()
        excess = max(0, others["alarmed"] - 1.2) + max(0, others["rerun"] - 10)
        return -excess, others[["one+20", "one+50", "scattered+20"]].sum()

    return pd.DataFrame([max(grid, key=partial(merit, left_out=name)).loc[name] for name in histories])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    histories = read_histories(parser.parse_args().folder)

    rates = replay(histories, WINDOW)
    rows = [row(name, rates.loc[name]) for name in histories] + [row("**Mean**", rates.mean())]
    if len(histories) > 1:
        rows.append(row("Mean, thresholds chosen on the others", held_out(histories).mean()))
    rows += [row(f"Mean, with only {runs} runs", replay(histories, runs).mean()) for runs in (20, 10, 5)]
    print_table(["History", *COLUMNS.values()], rows)
    print_table(
        ["Benchmarks slowed", *(f"+{size}%" for size in SIZES)],
        (
            [label, *(f"{rates[f'{key}+{size}'].mean():.0f}%" for size in SIZES)]
            for key, label in INJECTIONS.items()
        ),
    )


if __name__ == "__main__":
    main()
