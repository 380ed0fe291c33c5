"""How far `stress custom` shrinks each problem here, with no --validator. docs/custom.md has the results.

usage: shrink.py GRIDPROOF SEEDS [PROBLEM...] [-- FLAG...]

It exits 1 if an input or a guess is invalid, or if the shorter of them has over twice the fewest words.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import validators

HERE = Path(__file__).resolve().parent
# The fewest words of a valid input that shows each mistake.
FEWEST = {
    "range_sums": 12,  # One number, set twice, and a sum.
    "diameter": 11,  # Vertex 1 hangs from the middle of a path of five.
    "cycles": 5,  # Two swaps.
    "palindromes": 3,  # aa
    "maze": 4,  # T above S.
    "million": 4,  # 1 1 2
    "roads": 11,  # A triangle.
    "ancestors": 7,  # Two siblings under a child of the root.
    "intervals": 8,  # One around two others.
    "knapsack": 4,  # One item that fits twice.
    "brackets": 2,  # (()(()))
    "distances": 17,  # Four towns, with a best route through both others.
}


class Run(NamedTuple):
    input: str
    shortest: str  # The guess, or else the input.
    seconds: float


def is_valid(problem: str, text: str) -> bool:
    lines = iter(text.split("\n"))
    try:
        getattr(validators, problem)(lines)
    except (AssertionError, StopIteration):
        return False
    return list(lines) == [""]


def stress(program: str, problem: str, seed: int, flags: list[str]) -> Run:
    generator = next((HERE / problem).glob("[Gg]en.*"))
    with tempfile.TemporaryDirectory() as folder:
        for name, is_wrong in ("right.cpp", 0), ("wrong.cpp", 1):
            Path(folder, name).write_text(f'#define WRONG {is_wrong}\n#include "{HERE / problem}/solve.cpp"\n')
        command = [program, "stress", "custom", "wrong.cpp", "--naive", "right.cpp", "--gen", str(generator)]
        started = time.monotonic()
        command += ["--json", "--seed", str(seed), *flags]
        ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        assert ran.returncode == 1, ran.stdout + ran.stderr
        report, seconds = json.loads(ran.stdout), time.monotonic() - started
    return Run(report["input"], (report["guess"] or report)["input"], seconds)


def word_range(texts: list[str]) -> str:
    words = [len(text.split()) for text in texts]
    return f"{min(words)}-{max(words)}"


def main() -> int:
    split = [*sys.argv, "--"].index("--")
    (_, program, seeds, *problems), flags = sys.argv[:split], sys.argv[split + 1 :]
    status = 0
    for problem in problems or FEWEST:
        runs = [stress(str(Path(program).resolve()), problem, 1_000 * seed, flags) for seed in range(int(seeds))]
        inputs, shortest = [run.input for run in runs], [run.shortest for run in runs]
        invalid = [text for text in {*inputs, *shortest} if not is_valid(problem, text)]
        long = [text for text in shortest if len(text.split()) > 2 * FEWEST[problem]]
        print(
            f"{problem:12} inputs of {word_range(inputs)} words, with guesses {word_range(shortest)}, "
            f"fewest {FEWEST[problem]}; {len(invalid)} invalid; {max(run.seconds for run in runs):.1f} s at most"
        )
        for text in invalid + long:
            print(text[:500])
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
