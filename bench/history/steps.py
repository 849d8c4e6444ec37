"""Precision and recall of change points on steps injected into recorded histories, beside ruptures' PELT.

A recording has steps of its own, which nobody has labelled. So there are two trials. In the one, the runs keep
their order, and what is found near a step that is plain in the recording counts neither way. In the other,
they are first shuffled, so that only the injected steps exist.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import ruptures
from histories import ask_product, print_table, read_histories

SEEDS = range(5)
SIZES = (0.05, 0.10, 0.20, 0.50)
TOLERANCE = 5  # Runs between a step and a find that counts as it.
MARGIN = 10  # Runs of the benchmark at either end, where nothing is injected or scored.
PENALTIES = {"linear": (10, 20, 40, 80, 160, 320), "rbf": (1.5, 2, 3, 4.5, 7, 10)}

Steps = set[tuple[int, int]]  # Benchmark and run.


@dataclass
class Trial:
    history: str
    costs: np.ndarray
    injected: Steps
    recorded: Steps
    scored: Steps


def series_of(costs: np.ndarray) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Each benchmark that has enough values, with the runs that measured it and its costs in them."""
    for benchmark, column in enumerate(costs.T):
        runs = np.flatnonzero(~np.isnan(column))
        if len(runs) > 2 * MARGIN:
            yield benchmark, runs, column[runs]


def less_median_shift(costs: np.ndarray) -> np.ndarray:
    table = pd.DataFrame(costs)
    return table.sub((table - table.median()).median(axis=1), axis=0).to_numpy()


def plain_steps(costs: np.ndarray) -> Steps:
    """Where medians of five runs on either side are over 3% apart, and nine in ten of the pairs agree."""
    steps = set()
    for benchmark, runs, values in series_of(costs):
        windows = np.lib.stride_tricks.sliding_window_view(values, 10)
        before, after = windows[:, :5], windows[:, 5:]
        rising = np.sign(after[:, :, None] - before[:, None, :]).mean((1, 2))
        apart = abs(np.median(after, 1) - np.median(before, 1)) > np.log(1.03)
        steps |= {(benchmark, run) for run in runs[5:-4][apart & (abs(rising) >= 0.8)]}
    return steps


def make_trial(history: str, recording: np.ndarray, shuffled: bool, seed: int) -> Trial:
    """One event for each 25 runs, up or down. Three in four move one benchmark, the others up to 30%."""
    random = np.random.default_rng(seed)
    costs = random.permutation(recording) if shuffled else recording.copy()
    inner = {benchmark: runs[MARGIN:-MARGIN] for benchmark, runs, _ in series_of(costs)}
    recorded = set() if shuffled else plain_steps(costs) | plain_steps(less_median_shift(costs))
    trial = Trial(history, costs, set(), recorded, {(b, run) for b, runs in inner.items() for run in runs})
    for start in range(MARGIN, len(costs) - MARGIN, 25):
        run = start + int(random.integers(15))
        able = [benchmark for benchmark, runs in inner.items() if run in runs]
        count = 1 if random.random() < 0.75 else random.integers(1, 2 + 0.3 * len(able))
        size = np.log1p(random.choice(SIZES)) * random.choice([-1, 1])
        for benchmark in random.permutation(able)[:count]:
            costs[run:, benchmark] += size
            trial.injected.add((benchmark, run))
    return trial


def benchline(costs: np.ndarray) -> Steps:
    return {(int(words[0]), int(words[1])) for words in ask_product(costs, "steps")}


def pelt(costs: np.ndarray, kernel: str, penalty: float, steadied: bool) -> Steps:
    """KernelCPD is ruptures' PELT in C; the linear kernel is its l2 cost. The same 3% must be reached."""
    if steadied:
        costs = less_median_shift(costs)
    steps = set()
    for benchmark, runs, values in series_of(costs):
        noise = np.hypot(np.quantile(abs(np.diff(values)), 0.75) / 1.627, 0.005)
        search = ruptures.KernelCPD(kernel, min_size=3).fit((values - values.mean()) / noise)
        cuts = search.predict(pen=penalty)[:-1]
        sizes = np.diff([np.median(part) for part in np.split(values, cuts)])
        steps |= {
            (benchmark, runs[cut]) for cut, size in zip(cuts, sizes, strict=True) if abs(size) >= np.log(1.03)
        }
    return steps


def near(step: tuple[int, int], others: Steps) -> bool:
    return any((step[0], step[1] + offset) in others for offset in range(-TOLERANCE, TOLERANCE + 1))


def score(find: Callable[[np.ndarray], Steps], trials: list[Trial]) -> tuple[float, float, float]:
    """F1, precision and recall; each is the mean over histories."""
    counts = []
    for trial in trials:
        found = find(trial.costs)
        right = sum(near(step, found) for step in trial.injected)
        excused = trial.injected | trial.recorded
        wrong = sum(not near(step, excused) for step in found & trial.scored)
        counts.append((trial.history, right, right + wrong, len(trial.injected)))
    total = pd.DataFrame(counts, columns=["history", "right", "found", "injected"]).groupby("history").sum()
    f1 = 2 * total.right / (total.found + total.injected)
    return f1.mean(), (total.right / total.found).fillna(0).mean(), (total.right / total.injected).mean()


def compare(trials: list[Trial]) -> Iterator[tuple[str, tuple[float, float, float]]]:
    yield "Benchline", score(benchline, trials)
    for steadied in (False, True):
        for kernel, penalties in PENALTIES.items():
            finders = (
                partial(pelt, kernel=kernel, penalty=penalty, steadied=steadied) for penalty in penalties
            )
            label = f"PELT, {kernel}" + (", less each run's median shift" if steadied else "")
            yield label, max(score(find, trials) for find in finders)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    histories = read_histories(parser.parse_args().folder)
    for title, shuffled in (("In recorded order", False), ("Shuffled", True)):
        trials = [
            make_trial(name, costs, shuffled, seed) for name, costs in histories.items() for seed in SEEDS
        ]
        print_table(
            [title, "Precision", "Recall", "F1"],
            (
                [label, f"{precision:.0%}", f"{recall:.0%}", f"{f1:.2f}"]
                for label, (f1, precision, recall) in compare(trials)
            ),
        )


if __name__ == "__main__":
    main()
