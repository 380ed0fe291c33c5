"""Runs a generator with its `random` module recorded, or served from recorded choices.

usage: recorder.py GENERATOR SEED FILE

FILE holds `fresh`, or a line `site offset` for each choice to serve. It is replaced by those that were
made, each as `site offset lowest highest`. `puzzle/choices.rs` says what those are.
"""

from __future__ import annotations

import atexit
import os
import random
import sys
import types
from collections import defaultdict, deque

TYPE_CHECKING = False  # Importing `typing` would take a fifth of a short run.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# As for `Dice`: after this many choices beyond those given, the rest are random, so that a generator
# that draws until it has a new value still ends.
MOST_OVERRUN = 1_000
WORD = 64
FRACTIONS = 1 << 53


def site() -> int:
    """Stands for the whole chain of calls, so that two uses of one helper are told apart."""
    places: list[int] = []
    frame: types.FrameType | None = sys._getframe(2)
    while frame:
        places += frame.f_code.co_firstlineno, frame.f_lasti
        frame = frame.f_back
    return hash(tuple(places)) % (1 << WORD)


class Recorder:
    """Makes each choice afresh or as it is told, and keeps them all."""

    def __init__(self, given: list[list[int]] | None) -> None:
        self.given: defaultdict[int, deque[int]] = defaultdict(deque)
        for place, offset in given or []:
            self.given[place].append(offset)
        self.overrun = MOST_OVERRUN if given is None else 0
        self.made: list[tuple[int, int, int, int]] = []
        self.is_drawing = False
        # A source's history stands for its seed, and the ranges that it has been asked for since.
        self.histories: dict[random.Random, int] = {}
        self.numbers: dict[int, int] = {}

    def choose(self, source: random.Random, low: int, high: int, draw: Callable[[], int]) -> int:
        """A number from `low` to `high`. `draw` is the module's own way to one."""
        if self.is_drawing or low > high:
            return draw()
        self.is_drawing = True
        try:
            fresh = draw()
        finally:
            self.is_drawing = False
        if source not in self.histories:
            return self.decide(low, high, fresh)
        # A seed that is used twice gives the same numbers twice, and a generator may rely on that.
        history = self.histories[source] = hash((self.histories[source], f"{low:x} {high:x}"))
        if history not in self.numbers:
            self.numbers[history] = self.decide(low, high, fresh)
        return self.numbers[history]

    def decide(self, low: int, high: int, fresh: int) -> int:
        span = high - low
        if span >> WORD == 0:
            return self.settle(low, high, fresh)
        mask = (1 << WORD) - 1
        words = (
            self.settle(0, min(mask, span >> shift), (fresh - low) >> shift & mask) << shift
            for shift in range(0, span.bit_length(), WORD)
        )
        return min(high, low + sum(words))

    def settle(self, low: int, high: int, fresh: int) -> int:
        place, simplest = site(), min(max(0, low), high)
        if self.overrun >= MOST_OVERRUN:
            number = fresh
        elif self.given[place]:
            number = min(max(low, simplest + self.given[place].popleft()), high)
        else:
            number, self.overrun = simplest, self.overrun + 1
        self.made.append((place, number - simplest, low - simplest, high - simplest))
        return number

    def install(self) -> None:
        """Replaces `seed`, and the four methods that all the others draw from."""
        kind: Any = random.Random
        fraction, bits, below, ranged = kind.random, kind.getrandbits, kind._randbelow, kind.randrange
        seeded = kind.seed

        def randrange(own: random.Random, start: Any, stop: Any = None, step: Any = 1) -> Any:
            if type(start) is int and type(stop) is int and step == 1:
                return self.choose(own, start, stop - 1, lambda: ranged(own, start, stop))
            return ranged(own, start, stop, step)

        def seed(own: random.Random, a: Any = None, version: int = 2) -> None:
            seeded(own, a, version)
            self.histories.pop(own, None)
            if a is not None:
                self.histories[own] = hash(repr(a))

        kind.seed, kind.randrange = seed, randrange
        kind._randbelow = lambda own, n: self.choose(own, 0, n - 1, lambda: below(own, n))
        kind.getrandbits = lambda own, k: self.choose(own, 0, (1 << k) - 1, lambda: bits(own, k))
        kind.random = lambda own: (
            self.choose(own, 0, FRACTIONS - 1, lambda: int(fraction(own) * FRACTIONS)) / FRACTIONS
        )
        shared = vars(random)["_inst"]
        for name in "random", "getrandbits", "randrange", "seed":
            setattr(random, name, getattr(shared, name))


def main() -> None:
    _, path, seed, record = sys.argv
    with open(record) as file:
        given = file.read()
    pairs = (list(map(int, line.split())) for line in given.splitlines())
    recorder = Recorder(None if given == "fresh" else list(pairs))

    def save() -> None:
        with open(record, "w") as file:
            file.writelines("{} {} {} {}\n".format(*choice) for choice in recorder.made)

    atexit.register(save)
    # A generator that ignores its argument then repeats too.
    random.seed(int(seed))
    recorder.install()
    sys.argv, sys.path[0] = [path, seed], os.path.dirname(path)
    generator = sys.modules["__main__"] = types.ModuleType("__main__")
    generator.__file__ = path
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    exec(code, vars(generator))  # noqa: S102


if __name__ == "__main__":
    main()
