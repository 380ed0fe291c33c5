"""Runs a generator with its `random` module recorded, or served from recorded choices.

usage: recorder.py GENERATOR ARGUMENT...

`mod.rs` beside this file says how it is told which.
"""

from __future__ import annotations

import atexit
import os
import random
import sys
import types
from collections import defaultdict, deque
from itertools import count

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
        # A generator that keeps a state and goes back to it relies on draws that choices do not repeat.
        self.has_kept_state = False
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
        """Replaces `seed`, `getstate`, and the four methods that all the others draw from."""
        kind: Any = random.Random
        fraction, bits, below, ranged = kind.random, kind.getrandbits, kind._randbelow, kind.randrange
        seeded, state = kind.seed, kind.getstate

        def randrange(own: random.Random, start: Any, stop: Any = None, step: Any = 1) -> Any:
            if type(start) is int and type(stop) is int and step == 1:
                return self.choose(own, start, stop - 1, lambda: ranged(own, start, stop))
            return ranged(own, start, stop, step)

        def seed(own: random.Random, a: Any = None, version: int = 2) -> None:
            seeded(own, a, version)
            self.histories.pop(own, None)
            if a is not None:
                self.histories[own] = hash(repr(a))

        def getstate(own: random.Random) -> Any:
            self.has_kept_state = True
            return state(own)

        kind.seed, kind.randrange, kind.getstate = seed, randrange, getstate
        kind._randbelow = lambda own, n: self.choose(own, 0, n - 1, lambda: below(own, n))
        kind.getrandbits = lambda own, k: self.choose(own, 0, (1 << k) - 1, lambda: bits(own, k))
        # It is never 0, which no real run meets, and which `ceil` would keep.
        kind.random = lambda own: (
            self.choose(own, 1, FRACTIONS - 1, lambda: int(fraction(own) * FRACTIONS)) / FRACTIONS
        )
        share("random", "getrandbits", "randrange", "seed", "getstate")


def share(*names: str) -> None:
    """Makes the module's own functions follow a change of their class."""
    for name in names:
        setattr(random, name, getattr(vars(random)["_inst"], name))


def seed_all(seed: int) -> None:
    """Makes a generator repeat though it ignores its arguments, or asks for a seed from the system."""
    kind: Any = random.Random
    seeded, spare_seeds = kind.seed, count(seed << WORD)

    def reseed(own: random.Random, a: Any = None, version: int = 2) -> None:
        seeded(own, next(spare_seeds) if a is None else a, version)

    kind.seed = reseed
    share("seed")
    random.seed(seed)


def record_in(path: str) -> None:
    with open(path) as file:
        given = file.read()
    pairs = (list(map(int, line.split())) for line in given.splitlines())
    recorder = Recorder(None if given == "fresh" else list(pairs))

    def save() -> None:
        made = [] if recorder.has_kept_state else recorder.made
        with open(path, "w") as file:
            file.writelines("{} {} {} {}\n".format(*choice) for choice in made)

    atexit.register(save)
    recorder.install()


def main() -> None:
    _, path, *arguments = sys.argv
    seed_all(int(os.environ["GRIDPROOF_CASE_SEED"]))
    record = os.environ.pop("GRIDPROOF_CHOICES", None)
    if record:
        record_in(record)
    sys.argv, sys.path[0] = [path, *arguments], os.path.dirname(path)
    generator = sys.modules["__main__"] = types.ModuleType("__main__")
    generator.__file__ = path
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    exec(code, vars(generator))  # noqa: S102


if __name__ == "__main__":
    main()
