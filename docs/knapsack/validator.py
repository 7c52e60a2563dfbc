import sys

(count, room), *items = [tuple(map(int, line.split(" "))) for line in sys.stdin]
assert 1 <= count == len(items) <= 12 and 1 <= room <= 300
assert all(1 <= weight <= 100 and 1 <= value <= 1000 for weight, value in items)
