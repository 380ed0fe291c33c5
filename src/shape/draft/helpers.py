"""The functions that a draft may need. Each is copied into the drafts that call it."""

import random

spread = 0  # A draft draws its own.


def number(low: int, high: int) -> int:
    """A number from low to high, at most `spread` from the one nearest to 0, so values repeat."""
    middle = min(max(low, 0), high)
    return random.randint(max(low, middle - spread), min(high, middle + spread))


def tree(size: int, first: int) -> list[tuple[int, int]]:
    """Each edge has the parent, and so the lower vertex, first."""
    return [(random.randrange(first, child), child) for child in range(first + 1, first + size)]


def graph(size: int, first: int, is_connected: bool) -> list[tuple[int, int]]:
    """No edge is a loop or a repeat, and each has the lower vertex first."""
    pairs = [(u, v) for v in range(first, first + size) for u in range(first, v)]
    edges = set(random.sample(pairs, random.randint(1, min(len(pairs), 2 * size))))
    if is_connected:
        edges.update(tree(size, first))
    return random.sample(sorted(edges), len(edges))


def shuffled(edges: list[tuple[int, int]], size: int, first: int) -> list[tuple[int, int]]:
    """The same graph with its vertices renamed, and its edges in any order and direction."""
    names = random.sample(range(first, first + size), size)
    ends = (random.sample(edge, 2) for edge in random.sample(edges, len(edges)))
    return [(names[u - first], names[v - first]) for u, v in ends]


def grid(rows: int, columns: int, letters: str, marks: str) -> list[str]:
    """Each of the marks is on one cell."""
    cells = random.choices(letters, k=rows * columns - len(marks)) + list(marks)
    random.shuffle(cells)
    return ["".join(cells[row * columns : (row + 1) * columns]) for row in range(rows)]
