count, room = map(int, input().split())
loads = [(0, 0)]
for _ in range(count):
    weight, value = map(int, input().split())
    loads += [(w + weight, v + value) for w, v in loads]
print(max(v for w, v in loads if w <= room))
