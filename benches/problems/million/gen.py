import sys

import numpy as np

rng = np.random.default_rng(int(sys.argv[1]))
print(10**6)
print(" ".join(map(str, rng.integers(1, 200_000, 10**6, endpoint=True).tolist())))
