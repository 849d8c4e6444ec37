"""Times `benchline compare` beside Google Benchmark's compare.py, on made-up files of 10 repetitions."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPETITIONS = 10


def write_results(path: Path, benchmarks: int, rng: random.Random) -> None:
    """With every field and aggregate that Google Benchmark writes, since size is what costs."""
    rows = []
    for family in range(benchmarks):
        name = f"BM_workload_{family}/1024"
        times = [rng.lognormvariate(5 + family % 7, 0.02) for _ in range(REPETITIONS)]
        shared = {"family_index": family, "per_family_instance_index": 0, "run_name": name}
        shared |= {"repetitions": REPETITIONS, "threads": 1, "iterations": 100_000, "time_unit": "ns"}
        for index, value in enumerate(times):
            kind = {"run_type": "iteration", "repetition_index": index}
            rows.append({"name": name, **shared, **kind, "real_time": value, "cpu_time": value * 0.99})
        mean, stddev = statistics.fmean(times), statistics.stdev(times)
        aggregates = {"mean": mean, "median": statistics.median(times), "stddev": stddev, "cv": stddev / mean}
        for aggregate, value in aggregates.items():
            kind = {"run_type": "aggregate", "aggregate_name": aggregate, "aggregate_unit": "time"}
            rows.append(
                {"name": f"{name}_{aggregate}", **shared, **kind, "real_time": value, "cpu_time": value}
            )
    path.write_text(json.dumps({"context": {"num_cpus": 2}, "benchmarks": rows}, indent=2))


def seconds_for(*command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    rng = random.Random(1)
    print("| Benchmarks | Size of a file | benchline compare | compare.py | Ratio |")
    print("| --: | --: | --: | --: | --: |")
    with tempfile.TemporaryDirectory() as folder:
        base, head = Path(folder, "base.json"), Path(folder, "head.json")
        # compare.py would take minutes over the largest.
        for benchmarks, rounds, with_peer in ((150, 9, True), (1000, 3, True), (10_000, 3, False)):
            write_results(base, benchmarks, rng)
            write_results(head, benchmarks, rng)
            ours, peer = [], []
            for _ in range(rounds):
                ours.append(seconds_for("build/bin/benchline", "compare", str(base), str(head)))
                if with_peer:
                    compare_py = [sys.executable, "/usr/share/benchmark/compare.py", "benchmarks"]
                    peer.append(seconds_for(*compare_py, str(base), str(head)))
            cells = [
                f"{base.stat().st_size / 1e6:.1f} MB",
                f"{statistics.median(ours) * 1000:.0f} ms",
                "",
                "",
            ]
            if peer:
                ratio = statistics.median(peer) / statistics.median(ours)
                cells[2:] = [f"{statistics.median(peer) * 1000:.0f} ms", f"{ratio:.0f}x"]
            print(f"| {benchmarks} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
