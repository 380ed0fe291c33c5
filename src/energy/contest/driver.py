"""Reads a case, and calls the class in the file that the argument names."""

import contextlib
import os
import sys
import types

n, m, _count, *p, r1, c1, r2, c2, e = map(int, os.pread(0, 1 << 16, 0).split())
path = sys.argv.pop()
sys.path[0] = os.path.dirname(path)
module = sys.modules["solution"] = types.ModuleType("solution")
module.__file__ = path
# A self-test at the end of the file may exit.
with open(path, "rb") as source, contextlib.suppress(SystemExit):
    exec(compile(source.read(), path, "exec"), vars(module))  # noqa: S102
answer = module.EnergyGameOnGrid().isReachable(n, m, tuple(p), r1, c1, r2, c2, e)
print(f"\nThe class returned:\n{answer}")
