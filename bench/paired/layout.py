"""How far harmless edits to tdict move tensor-bench through code layout alone, and what `benchline ab` makes of it.

Each edit adds a function that nothing calls to a few source files, which shifts all the code behind it.
"""

import argparse
import json
import math
import random
import shutil
import subprocess
import tempfile
from pathlib import Path

BENCHLINE = Path("build/bin/benchline").resolve()
FILES_PER_EDIT = 4
# These wait for memory, files or another process, not for instructions.
FILTER = "--benchmark_filter=-^(large|save|process)/"


def build(source: Path, program: Path) -> None:
    for command in (["--preset", "release"], ["--build", "build", "--target", "tensor-bench"]):
        subprocess.run(["cmake", *command], cwd=source, check=True, stdout=subprocess.DEVNULL)
    shutil.copy(source / "build/bin/tensor-bench", program)


def build_edited(source: Path, program: Path, seed: int) -> None:
    rng = random.Random(seed)
    candidates = sorted(path for part in ("base", "dict", "tensor") for path in source.glob(f"core/src/{part}/*.cpp"))
    originals = {path: path.read_text() for path in rng.sample(candidates, FILES_PER_EDIT)}
    for path, text in originals.items():
        unused = f'[[gnu::used]] static void unused() {{ asm(".skip {rng.randrange(16, 2000)}"); }}\n'
        path.write_text(unused + text)
    build(source, program)
    for path, text in originals.items():
        path.write_text(text)


def build_all(folder: Path, edits: int) -> None:
    with tempfile.TemporaryDirectory() as copy:
        files = subprocess.run(["git", "ls-files"], check=True, capture_output=True, text=True).stdout
        subprocess.run(["cp", "--parents", "-t", copy, *files.splitlines()], check=True)
        for seed in range(edits):
            build_edited(Path(copy), folder / f"edit-{seed}", seed)
        build(Path(copy), folder / "base")


def measure(folder: Path, edit: Path, policy: Path, budget: float) -> list[dict]:
    sides = ["--base", f"{folder / 'base'} '{FILTER}'", "--head", f"{edit} '{FILTER}'"]
    options = ["--budget", str(budget), "--policy", str(policy), "--save", f"{edit}.json", "--output", "json"]
    report = subprocess.run([str(BENCHLINE), "ab", *sides, *options], check=True, stdout=subprocess.PIPE).stdout
    return [row for row in json.loads(report)["suites"][0]["rows"] if row["metric"] == "cpu_time"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=4)
    parser.add_argument("--budget", type=float, default=60)
    parser.add_argument("--policy", type=Path, default=Path("/dev/null"), help="the defaults if not given")
    parser.add_argument("--folder", type=Path, default=Path("build-layout"), help="keeps the programs and pairs")
    parser.add_argument("--only", choices=["build", "measure"])
    options = parser.parse_args()

    options.folder.mkdir(exist_ok=True)
    if options.only != "measure":
        build_all(options.folder, options.edits)
    if options.only == "build":
        return
    print("| Edit | Benchmarks | Moved 3% or more | Largest move | Flagged |")
    print("| --- | --: | --: | --: | --: |")
    for seed in range(options.edits):
        rows = measure(options.folder, options.folder / f"edit-{seed}", options.policy, options.budget)
        moves = [abs(row["change"]) for row in rows if math.prod(row.get("interval", [0])) > 0]
        flagged = sum(row["verdict"] in ("regressed", "suspect", "improved") for row in rows)
        moved = sum(move >= 0.03 for move in moves)
        print(f"| {seed} | {len(rows)} | {moved} | {max(moves, default=0):.1%} | {flagged} |")


if __name__ == "__main__":
    main()
