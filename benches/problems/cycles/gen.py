import sys

import numpy as np

rng = np.random.default_rng(int(sys.argv[1]))
print(500)
print(*(rng.permutation(500) + 1))
