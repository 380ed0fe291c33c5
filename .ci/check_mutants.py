"""Judges mutants by a default `check` alone. `.ci/mutants --check` runs it, with cargo-mutants' list on stdin.

Each mutant is built in a copy of the checkout, as `cargo run -- check` would build it after an edit. One line is
printed for each, and then the score.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

WORK = Path("target/mutants-check").absolute()
TREE = WORK / "tree"
# A runaway mutant is stopped by its own processor time and memory, so a busy machine kills none by mistake.
LIMITS = ["prlimit", "--cpu=120", "--data=8000000000", "--core=0"]


@dataclass
class Result:
    """What a check made of one mutant."""

    is_caught: bool
    # The puzzle, stage and engine of the finding, or else how the check ended.
    where: str
    seconds: float


def copy_checkout() -> None:
    shutil.rmtree(TREE, ignore_errors=True)
    listed = subprocess.run(["git", "ls-files", "-z"], check=True, capture_output=True, text=True)
    for name in filter(None, listed.stdout.split("\0")):
        (TREE / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(name, TREE / name, follow_symlinks=False)


def build() -> bool:
    command = ["cargo", "build", "--locked", "--target-dir", str(WORK)]
    return subprocess.run(command, cwd=TREE, capture_output=True, check=False).returncode == 0


def check(seed: int) -> Result:
    findings = WORK / "findings"
    shutil.rmtree(findings, ignore_errors=True)
    command = [*LIMITS, str(WORK / "debug/gridproof"), "check", "--json", f"--seed={seed}", f"--findings={findings}"]
    began = time.monotonic()
    ran = subprocess.run(command, cwd=TREE, capture_output=True, text=True, check=False)
    seconds = time.monotonic() - began
    if not ran.stdout:
        return Result(True, "crashed", seconds)
    report = json.loads(ran.stdout)
    places = [f"{it['puzzle']} {it['stage']} {it['engine']}" for it in report["findings"]]
    return Result(bool(places), places[0] if places else report["outcome"], seconds)


def judge(mutant: dict[str, str], seed: int) -> Result | None:
    """None if the mutant does not compile."""
    file = TREE / mutant["file"]
    original = file.read_bytes()
    subprocess.run(["patch", "--silent", str(file)], input=mutant["diff"], text=True, check=True)
    result = check(seed) if build() else None
    file.write_bytes(original)
    return result


def print_score(results: list[Result], passing: Result) -> None:
    caught = [result for result in results if result.is_caught]
    print(f"Caught {len(caught)} of {len(results)}. A pass takes {passing.seconds:.1f} s.")
    if caught:
        print(f"The median catch takes {statistics.median(result.seconds for result in caught):.1f} s.")
    for stage, count in Counter(" ".join(result.where.split()[:2]) for result in caught).most_common():
        print(f"{count:5} {stage}")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--sample", type=int, help="how many mutants that compile, drawn at random")
    parser.add_argument("--seed", type=int, default=1, help="decides the sample, and each check's cases")
    arguments = parser.parse_args()
    mutants = json.load(sys.stdin)
    random.Random(arguments.seed).shuffle(mutants)

    copy_checkout()
    if not build() or (passing := check(arguments.seed)).where != "passed":
        sys.exit("The check must pass with no mutant.")
    results: list[Result] = []
    for mutant in mutants:
        if len(results) == arguments.sample:
            break
        if result := judge(mutant, arguments.seed):
            results.append(result)
            verdict = "caught" if result.is_caught else "SURVIVED"
            print(verdict, f"{result.seconds:.1f}", result.where, mutant["name"], sep="\t", flush=True)
    print_score(results, passing)


if __name__ == "__main__":
    main()
