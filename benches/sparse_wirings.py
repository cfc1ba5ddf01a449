"""The 34 sparse wirings of hard_puzzles.py: graphs, locks, few lights, tilings and colour codes."""

import random
from collections.abc import Iterable, Iterator
from itertools import combinations, product

# For each button, how far it moves each of its lights.
Wiring = list[dict[int, int]]
# The states, the wiring, and the presses that scramble it; None leaves every light lit.
Scrambled = tuple[int, Wiring, list[int] | None]


def graph(edges: Iterable[tuple[int, ...]]) -> Scrambled:
    reach: dict[int, dict[int, int]] = {}
    for edge in edges:
        for button, light in product(edge, edge):
            reach.setdefault(button, {})[light] = 1
    return 2, [reach[button] for button in sorted(reach)], None


def shuffled(states: int, wiring: Wiring, odds: float | None = None) -> Scrambled:
    random.shuffle(wiring)
    weights = None if odds is None else [1 - odds, odds]
    counts = random.choices(range(states), weights, k=len(wiring))
    return states, wiring, [button for button, count in enumerate(counts) for _ in range(count)]


def lock(dials: int, states: int, most_at_once: int) -> Scrambled:
    runs = [range(*ends) for ends in combinations(range(dials + 1), 2)]
    turns = product((run for run in runs if len(run) <= most_at_once), (1, states - 1))
    return shuffled(states, [{dial: step for dial in run} for run, step in turns])


def few_lights(lights: int, states: int, buttons: int) -> Scrambled:
    sets = (random.sample(range(lights), 1 + random.randrange(lights)) for _ in range(buttons))
    return shuffled(states, [{at: random.randint(1, states - 1) for at in own} for own in sets])


def bars(length: int, rows: int, cols: int, states: int) -> Scrambled:
    across = [(cell, 1) for cell in range(rows * cols) if cell % cols + length <= cols]
    down = [(cell, cols) for cell in range((rows - length + 1) * cols)]
    placed = [range(cell, cell + length * gap, gap) for cell, gap in across + down]
    return shuffled(states, [dict.fromkeys(bar, 1) for bar in placed])


def colour_code(distance: int) -> Scrambled:
    """In a triangle of the triangular lattice, every third point is a light for those around it."""
    side = (3 * distance - 1) // 2
    points = [(a, b) for a, b in product(range(side), repeat=2) if a + b < side]
    lights = [(a, b) for a, b in points if (a + 2 * b) % 3 == 1]
    wiring = [
        {
            light: 1
            for light, (c, d) in enumerate(lights)
            if max(abs(a - c), abs(b - d), abs(a + b - c - d)) == 1
        }
        for a, b in points
        if (a, b) not in lights
    ]
    return shuffled(2, wiring, odds=0.11)


def wirings() -> Iterator[Scrambled]:
    for children, size in ((3, 364), (3, 1093), (3, 9841), (5, 781)):
        yield graph((below // children, below + 1) for below in range(size - 1))
    for size in (2000, 20_000):
        yield graph((random.randint(0, below), below + 1) for below in range(size - 1))
    yield graph((2 * pair, 2 * pair + 1) for pair in range(20_000))
    for cliques in (100, 1000):
        yield graph(tuple(range(start, start + 4)) for start in range(0, 3 * cliques, 3))
    locks = (8, 10, 2), (8, 26, 2), (20, 10, 2), (12, 10, 3), (40, 4, 3), (6, 10, 6), (8, 10, 8)
    yield from (lock(*sizes) for sizes in locks)
    panels = (2, 36, 120), (3, 60, 40), (4, 12, 80), (6, 10, 60), (20, 2, 200)
    yield from (few_lights(*sizes) for sizes in panels)
    dominoes = (8, 8, 2), (12, 12, 2), (16, 16, 2), (6, 40, 2), (8, 8, 3), (6, 6, 6)
    yield from (bars(2, *sizes) for sizes in dominoes)
    yield from (bars(3, side, side, 2) for side in (8, 10))
    yield from map(colour_code, (11, 15, 19, 21, 25))
