"""A strict validator for each problem. It reads an input's lines, and asserts."""

from __future__ import annotations

import re
from collections.abc import Iterator

BILLION = 10**9
Lines = Iterator[str]


def numbers(lines: Lines, *ranges: tuple[int, int]) -> list[int]:
    """A line of exactly these numbers."""
    words = next(lines).split(" ")
    assert len(words) == len(ranges) and all(re.fullmatch(r"0|[1-9]\d*", word) for word in words)
    assert all(low <= int(word) <= high for word, (low, high) in zip(words, ranges))
    return [int(word) for word in words]


def connected(vertices: int, edges: list[list[int]]) -> bool:
    reached = {1}
    for _ in range(vertices):
        reached |= {end for edge in edges if reached & set(edge[:2]) for end in edge[:2]}
    return len(reached) == vertices


def range_sums(lines: Lines) -> None:
    n, q = numbers(lines, (1, 1000), (1, 1000))
    numbers(lines, *[(1, BILLION)] * n)
    for _ in range(q):
        kind, first, second = numbers(lines, (1, 2), (1, n), (1, BILLION))
        assert kind == 1 or first <= second <= n


def diameter(lines: Lines) -> None:
    (n,) = numbers(lines, (2, 2000))
    assert connected(n, [numbers(lines, (1, n), (1, n)) for _ in range(n - 1)])


def cycles(lines: Lines) -> None:
    (n,) = numbers(lines, (1, 500))
    assert len(set(numbers(lines, *[(1, n)] * n))) == n


def palindromes(lines: Lines) -> None:
    for _ in range(*numbers(lines, (1, 1000))):
        (n,) = numbers(lines, (1, 200))
        assert re.fullmatch(f"[abc]{{{n}}}", next(lines))


def maze(lines: Lines) -> None:
    rows, cols = numbers(lines, (1, 30), (1, 30))
    grid = [next(lines) for _ in range(rows)]
    assert all(re.fullmatch(f"[.#ST]{{{cols}}}", row) for row in grid)
    assert "".join(grid).count("S") == "".join(grid).count("T") == 1


def million(lines: Lines) -> None:
    (n,) = numbers(lines, (1, 10**6))
    numbers(lines, *[(1, 200_000)] * n)


def roads(lines: Lines) -> None:
    n, m = numbers(lines, (2, 300), (1, 900))
    edges = [numbers(lines, (1, n), (1, n), (1, 10**6)) for _ in range(m)]
    assert len({frozenset(edge[:2]) for edge in edges if edge[0] != edge[1]}) == m
    assert connected(n, edges)


def ancestors(lines: Lines) -> None:
    n, q = numbers(lines, (2, 5000), (1, 3000))
    numbers(lines, *[(1, vertex - 1) for vertex in range(2, n + 1)])
    for _ in range(q):
        numbers(lines, (1, n), (1, n))


def intervals(lines: Lines) -> None:
    for _ in range(*numbers(lines, (1, 100))):
        for _ in range(*numbers(lines, (1, 100))):
            left, right = numbers(lines, (1, BILLION), (1, BILLION))
            assert left <= right


def knapsack(lines: Lines) -> None:
    n, capacity = numbers(lines, (1, 100), (1, 10_000))
    numbers(lines, *[(1, capacity)] * n)
    numbers(lines, *[(1, 10**6)] * n)


def brackets(lines: Lines) -> None:
    (n,) = numbers(lines, (2, 1000))
    text = next(lines)
    assert len(text) == n
    while "()" in text:
        text = text.replace("()", "")
    assert not text


def distances(lines: Lines) -> None:
    (n,) = numbers(lines, (1, 40))
    rows = [numbers(lines, *[(0, 0) if u == v else (1, 100) for v in range(n)]) for u in range(n)]
    assert all(rows[u][v] == rows[v][u] for u in range(n) for v in range(n))
