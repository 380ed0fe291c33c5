"""Prints up to 1,000 numbers, and a sum to look for."""

import random
import sys

random.seed(int(sys.argv[1]))
count = random.randint(1, 1000)
print(count, random.randint(2, 2000))
print(*(random.randint(1, 1000) for _ in range(count)))
