"""How often `benchline ab` and its peers raise a false alarm, and how often they catch a 5% slow-down."""

import argparse
import json
import multiprocessing
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import mean

BENCHLINE = "build/bin/benchline"
SUITE = "build/bin/mixed-bench"
COMPARE_PY = "/usr/share/benchmark/compare.py"
BUDGET_SECONDS = 20
SLOWED_AT_ONCE = 3
REPETITIONS = 10


@dataclass
class Trial:
    method: str
    load: str
    slowed: list[str]
    regressed: list[str]
    flagged: list[str]  # Called worse or better, confirmed or not.
    seconds: float


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def bursts(seed: int) -> None:
    """Is busy half of the time, in spells of about 100 ms that work the core or the memory."""
    rng = random.Random(seed)
    memory = bytearray(32 << 20)
    while True:
        end = time.monotonic() + rng.expovariate(10)
        copying = rng.random() < 0.5
        while time.monotonic() < end:
            _ = bytes(memory) if copying else sum(range(10_000))
        time.sleep(rng.expovariate(10))


@contextmanager
def machine_under(load: str) -> Iterator[None]:
    count = multiprocessing.cpu_count() if load == "bursty" else 0
    workers = [
        multiprocessing.Process(target=bursts, args=(random.getrandbits(32),), daemon=True)
        for _ in range(count)
    ]
    for worker in workers:
        worker.start()
    try:
        yield
    finally:
        for worker in workers:
            worker.kill()


def benchline_verdicts(*arguments: str) -> tuple[list[str], list[str]]:
    rows = json.loads(output_of(BENCHLINE, *arguments, "--output", "json"))["suites"][0]["rows"]
    return (
        sorted({row["name"] for row in rows if row["verdict"] == "regressed"}),
        sorted(
            {row["name"] for row in rows if row["verdict"] in ("regressed", "suspect", "improved", "failed")}
        ),
    )


def compare_py_verdicts(base: Path, head: Path) -> tuple[list[str], list[str]]:
    """Its own rule: the U test at 0.05, on either time."""
    dump = base.with_name("compared.json")
    output_of(sys.executable, COMPARE_PY, "--dump_to_json", str(dump), "benchmarks", str(base), str(head))
    regressed, flagged = set(), set()
    for row in json.loads(dump.read_text()):
        for clock in ("time", "cpu"):
            if row["utest"].get(f"{clock}_pvalue", 1) < 0.05:
                flagged.add(row["name"])
                if mean(repetition[clock] for repetition in row["measurements"]) > 0:
                    regressed.add(row["name"])
    return sorted(regressed), sorted(flagged)


def paired_trial(load: str, slowed: list[str]) -> list[Trial]:
    start = time.monotonic()
    head = " ".join([SUITE, *slowed])
    verdicts = benchline_verdicts("ab", "--base", SUITE, "--head", head, "--budget", str(BUDGET_SECONDS))
    return [Trial("benchline ab", load, slowed, *verdicts, time.monotonic() - start)]


def peer_trials(load: str, slowed: list[str], benchmarks: int) -> list[Trial]:
    """Runs unchanged, base and slowed one after the other, each in half of the budget."""
    # Google Benchmark runs about 1.4 times as long as it is asked to.
    min_time = BUDGET_SECONDS / 2 / benchmarks / REPETITIONS / 1.4
    options = [f"--benchmark_repetitions={REPETITIONS}", f"--benchmark_min_time={min_time:f}"]
    with tempfile.TemporaryDirectory() as folder:
        same, base, slower = (Path(folder, f"{name}.json") for name in ("same", "base", "slower"))
        start = time.monotonic()
        for file, arguments in ((same, []), (base, []), (slower, slowed)):
            output_of(SUITE, *arguments, *options, f"--benchmark_out={file}")
        seconds = (time.monotonic() - start) * 2 / 3
        trials = []
        for head, changed in ((same, []), (slower, slowed)):
            threshold = benchline_verdicts("compare", str(base), str(head), "--method", "threshold")
            trials.append(Trial("5% rule", load, changed, *threshold, seconds))
            trials.append(Trial("compare.py", load, changed, *compare_py_verdicts(base, head), seconds))
        return trials


def print_rates(trials: list[Trial]) -> None:
    groups = defaultdict(list)
    for trial in trials:
        groups[trial.load, trial.method].append(trial)
    print("| Load | Method | Unchanged code flagged | Slow-downs caught | Bystanders flagged | Mean time |")
    print("| --- | --- | --: | --: | --: | --: |")
    for (load, method), group in sorted(groups.items(), reverse=True):
        same = [trial for trial in group if not trial.slowed]
        slower = [trial for trial in group if trial.slowed]
        alarms = sum(bool(trial.flagged) for trial in same)
        caught = sum(name in trial.regressed for trial in slower for name in trial.slowed)
        bystanders = sum(bool(set(trial.flagged) - set(trial.slowed)) for trial in slower)
        print(
            f"| {load} | {method} | {alarms} of {len(same)} | {caught} of {len(slower) * SLOWED_AT_ONCE} "
            f"| {bystanders} of {len(slower)} | {mean(trial.seconds for trial in group):.0f} s |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--load", choices=["quiet", "bursty"], action="append", help="both by default")
    parser.add_argument("--unchanged", type=int, default=100, help="comparisons of unchanged code")
    parser.add_argument("--slowed", type=int, default=20, help="comparisons with three slow-downs")
    parser.add_argument("--peers", type=int, default=10, help="comparisons of each kind for the peers")
    parser.add_argument("--jobs", type=int, default=1, help="comparisons at once, which adds to the load")
    parser.add_argument("--record", type=Path, help="add the trials to this file, and report on all in it")
    options = parser.parse_args()

    names = output_of(SUITE, "--benchmark_list_tests").split()
    trials = []
    for load in options.load or ["quiet", "bursty"]:
        with machine_under(load), ThreadPoolExecutor(options.jobs) as pool:
            draws = [random.sample(names, SLOWED_AT_ONCE) for _ in range(options.slowed + options.peers)]
            jobs = [pool.submit(paired_trial, load, []) for _ in range(options.unchanged)]
            jobs += [pool.submit(paired_trial, load, draw) for draw in draws[: options.slowed]]
            jobs += [pool.submit(peer_trials, load, draw, len(names)) for draw in draws[options.slowed :]]
            trials += [trial for job in jobs for trial in job.result()]
    if options.record:
        with options.record.open("a") as record:
            record.writelines(json.dumps(asdict(trial)) + "\n" for trial in trials)
        trials = [Trial(**json.loads(line)) for line in options.record.read_text().splitlines()]
    print_rates(trials)


if __name__ == "__main__":
    main()
