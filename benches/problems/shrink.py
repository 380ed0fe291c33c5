"""How far `stress custom` shrinks each problem here, with no --validator. docs/custom.md has the results.

usage: shrink.py GRIDPROOF SEEDS [PROBLEM...] [-- FLAG...]

It exits 1 if an input is invalid, or has over twice the fewest words.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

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
}


def is_valid(problem: str, text: str) -> bool:
    lines = iter(text.split("\n"))
    try:
        getattr(validators, problem)(lines)
    except (AssertionError, StopIteration):
        return False
    return list(lines) == [""]


def stress(program: str, problem: str, seed: int, flags: list[str]) -> tuple[str, int, float]:
    """The input that is reported, the words of the generator's own, and the seconds that it took."""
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
        original = Path(folder, report["original_file"] or report["file"]).read_text()
    return report["input"], len(original.split()), seconds


def main() -> int:
    split = [*sys.argv, "--"].index("--")
    (_, program, seeds, *problems), flags = sys.argv[:split], sys.argv[split + 1 :]
    status = 0
    for problem in problems or FEWEST:
        runs = [stress(str(Path(program).resolve()), problem, 1_000 * seed, flags) for seed in range(int(seeds))]
        words = [len(text.split()) for text, _, _ in runs]
        valid = sum(is_valid(problem, text) for text, _, _ in runs)
        print(
            f"{problem:12} from {max(run[1] for run in runs):7} words to {min(words)}-{max(words)}, "
            f"fewest {FEWEST[problem]}; {valid} of {seeds} valid; {max(run[2] for run in runs):.1f} s at most"
        )
        for text, _, _ in runs:
            if not is_valid(problem, text) or len(text.split()) > 2 * FEWEST[problem]:
                print(text[:500])
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
