"""A right solution of Letters, which keeps each (cell, letters) state once."""

import sys

_, _, *grid = sys.stdin.read().split()
bits = {(r, c): 1 << ord(letter) - 65 for r, row in enumerate(grid) for c, letter in enumerate(row)}
states, length = {(0, 0, bits[0, 0])}, 0
while states:
    length += 1
    states = {
        (*cell, seen | bits[cell])
        for r, c, seen in states
        for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
        if bits.get(cell, 0) & ~seen
    }
print(length)
