"""How far harmless edits to tdict move tensor-bench, and what `benchline ab --base-ref` makes of that.

Each edit adds a function that nothing calls to a few source files, which shifts all the code behind it.
"""

import argparse
import json
import random
import subprocess
import tempfile
from pathlib import Path

BENCHLINE = str(Path("build/bin/benchline").resolve())
BUILD = "cmake --preset release >/dev/null && cmake --build build --target tensor-bench >/dev/null"
# Those left out wait for memory, files or another process, not for instructions.
SUITE = ["build/bin/tensor-bench", "--benchmark_filter=-^(large|save|process)/"]
FILES_PER_EDIT = 4


def edit_harmlessly(checkout: Path, seed: int) -> None:
    rng = random.Random(seed)
    sources = sorted(
        path for part in ("base", "dict", "tensor") for path in checkout.glob(f"core/src/{part}/*.cpp")
    )
    for path in rng.sample(sources, FILES_PER_EDIT):
        unused = f'[[gnu::used]] static void unused() {{ asm(".skip {rng.randrange(16, 2000)}"); }}\n'
        path.write_text(unused + path.read_text())


def measure(seed: int, budget: str) -> str:
    with tempfile.TemporaryDirectory() as checkout:
        subprocess.run(["git", "clone", "--quiet", ".", checkout], check=True)
        edit_harmlessly(Path(checkout), seed)
        ab = [BENCHLINE, "ab", "--base-ref", "HEAD", "--build", BUILD, "--budget", budget, "--output", "json"]
        done = subprocess.run([*ab, "--", *SUITE], cwd=checkout, check=True, capture_output=True, text=True)
    rows = json.loads(done.stdout)["suites"][0]["rows"]
    flagged = {row["name"] for row in rows if row["verdict"] in ("regressed", "suspect", "improved")}
    dismissed = [line for line in done.stderr.splitlines() if "in the first layout" in line]
    return (
        f"| {seed} | {len(flagged) + len(dismissed)} | {len(flagged)} | {'; '.join([*dismissed, *flagged])} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="*", default=range(5), help="one for each edit")
    parser.add_argument("--budget", default="60")
    options = parser.parse_args()
    print("| Edit | Flagged in one layout | Flagged in the end | Which |")
    print("| --- | --: | --: | --- |")
    for seed in options.seeds:
        print(measure(seed, options.budget), flush=True)


if __name__ == "__main__":
    main()
