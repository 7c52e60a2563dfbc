import random
import sys

random.seed(int(sys.argv[1]))
count = random.randint(1, 12)
print(count, random.randint(1, 300))
for _ in range(count):
    print(random.randint(1, 100), random.randint(1, 1000))
