import sys

import numpy as np

rng = np.random.default_rng(int(sys.argv[1]))
print(100)
for n in rng.integers(1, 100, 100, endpoint=True):
    print(n)
    for ends in np.sort(rng.integers(1, 10**9, (n, 2), endpoint=True)):
        print(*ends)
