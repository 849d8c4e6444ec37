"""What `benchline compare` says of two pytest-benchmark runs of unchanged code, and of each benchmark doubled."""

import argparse
import copy
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path


def verdicts(base: Path, head: Path, *options: str) -> dict[str, str]:
    command = ["build/bin/benchline", "compare", str(base), str(head), "--output", "json", *options]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return {row["name"]: row["verdict"] for row in report["suites"][0]["rows"]}


def doubled_and_suspected(base: Path, head: Path) -> int:
    results = json.loads(head.read_text())
    caught = 0
    with tempfile.NamedTemporaryFile() as file:
        for index, benchmark in enumerate(results["benchmarks"]):
            slower = copy.deepcopy(results)
            for statistic in ("min", "max", "mean", "median", "stddev"):
                slower["benchmarks"][index]["stats"][statistic] *= 2
            Path(file.name).write_text(json.dumps(slower))
            caught += verdicts(base, Path(file.name))[benchmark["fullname"]] == "suspect"
    return caught


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, nargs=2)
    first, second = parser.parse_args().runs
    print("| Head | Benchmarks | `regressed` | `suspect` | Doubled and `suspect` | Flagged by the 5% rule |")
    print("| --- | --: | --: | --: | --: | --: |")
    for base, head in ((first, second), (second, first)):
        counts = Counter(verdicts(base, head).values())
        plain = Counter(verdicts(base, head, "--method", "threshold").values())
        cells = [counts.total(), counts["regressed"], counts["suspect"], doubled_and_suspected(base, head)]
        print(f"| {head.name} | {' | '.join(map(str, cells))} | {plain.total() - plain['unchanged']} |")


if __name__ == "__main__":
    main()
