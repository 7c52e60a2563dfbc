"""Seeds a generator, and records or replays what it draws from `random`.

Standard input is a request in JSON, which `generator.rs` describes. If it asks for a record, the choices
that were made are printed at exit between two NULs. A choice of a fraction has a dot before its numerator.
"""
import atexit
import json
import os
import random
import sys

Code = type((lambda: None).__code__)
FRACTION = 1 << 53
# A wider integer is several choices.
WIDEST = 1 << 62
# A loop that draws until it gets a new value would never end on zeros.
MOST_ZEROS = 2000


class Arguments(list):
    """Notices whether the generator has looked at its seed."""

    was_read = False
    seed_places: "list[int]" = []

    def __getitem__(self, index: "int | slice") -> object:
        places = range(len(self))[index]
        read = places if isinstance(places, range) else [places]
        self.was_read = self.was_read or any(place in read for place in self.seed_places)
        return list.__getitem__(self, index)

    def __iter__(self) -> object:
        self.was_read = True
        return list.__iter__(self)


def has_constant(code: Code, value: object) -> bool:
    return any(has_constant(one, value) if isinstance(one, Code) else one == value for one in code.co_consts)


def begin(code: Code) -> None:
    request = json.loads(sys.stdin.read())
    arguments = sys.argv = Arguments([sys.argv[0], *request["arguments"]])
    arguments.seed_places = request["seed_places"]
    own_seed, sources = random.Random.seed, []

    def reseed(self: random.Random, a: object = None, version: int = 2) -> None:
        # Anything but our seed or a constant is the clock, or the like.
        if a is None or not arguments.was_read and not has_constant(code, a):
            sources.append(self)
            a = request["seed"] + (len(sources) - 1 << 64)
        own_seed(self, a, version)

    random.Random.seed, random.SystemRandom = reseed, random.Random
    random.seed = random._inst.seed
    random.seed()
    if request["records"]:
        intercept(request["choices"])


def intercept(given: "list[int] | None") -> None:
    made, output = [], os.dup(1)
    base, own_range = random.Random.__mro__[1], random.Random.randrange

    def choose(bound: int, drawn: int, mark: str = "") -> int:
        if bound > WIDEST:
            high = choose((bound - 1) // WIDEST + 1, drawn // WIDEST)
            return min(high * WIDEST + choose(WIDEST, drawn % WIDEST), bound - 1)
        if given is not None:
            if len(made) > len(given) + MOST_ZEROS:
                os._exit(1)
            drawn = min(given[len(made)], bound - 1) if len(made) < len(given) else 0
        made.append(mark + str(drawn))
        return drawn

    def draw(self: random.Random, bound: int) -> int:
        # As `random` does it, so that recording changes nothing.
        drawn = base.getrandbits(self, bound.bit_length()) if bound else 0
        while drawn >= bound > 0:
            drawn = base.getrandbits(self, bound.bit_length())
        return drawn

    def randrange(self: random.Random, *ends: int, **named: int) -> int:
        """Numbers a range from its shortest value outward, as in 0, 1, -1, 2, so that -1000 can shrink."""
        if named or list(map(type, ends)) != [int, int] or ends[0] >= min(0, ends[1]):
            return own_range(self, *ends, **named)
        start, stop = ends
        origin = min(0, stop - 1)
        pairs = min(origin - start, stop - 1 - origin)
        offset = start + draw(self, stop - start) - origin
        rank = choose(stop - start, 2 * abs(offset) - (offset > 0) if abs(offset) <= pairs else pairs + abs(offset))
        if rank <= 2 * pairs:
            return origin + ((rank + 1) // 2 if rank % 2 else -rank // 2)
        return origin + (rank - pairs if origin - start == pairs else pairs - rank)

    def report() -> None:
        os.write(output, b"\0%s\0" % " ".join(made).encode())

    random.Random._randbelow = lambda self, bound: choose(max(bound, 1), draw(self, bound))
    random.Random.randrange, random.Random.randint = randrange, lambda self, a, b: self.randrange(a, b + 1)
    random.Random.random = lambda self: choose(FRACTION, int(base.random(self) * FRACTION), ".") / FRACTION
    random.Random.getrandbits = lambda self, bits: choose(1 << bits, base.getrandbits(self, bits))
    for name in ("random", "getrandbits", "randrange", "randint"):
        setattr(random, name, getattr(random._inst, name))
    atexit.register(report)
