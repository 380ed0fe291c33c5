"""Reads a case, and calls the class in the file that the argument names."""

import runpy
import sys

n, m, _count, *p, r1, c1, r2, c2, e = map(int, sys.stdin.read().split())
solution = runpy.run_path(sys.argv[1])["EnergyGameOnGrid"]()
print(solution.isReachable(n, m, tuple(p), r1, c1, r2, c2, e))
