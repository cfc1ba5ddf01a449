#!/usr/bin/env python3
"""Counts the puzzles of four hard families that are proven in time, beside CP-SAT.

    hard_puzzles.py [SEED [PART OF A FAMILY'S NAME]]

Needs `pip install ortools` and a release build. Each solver has one thread and 2 s a puzzle.
Wherever both have bounds, they must overlap.
"""

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from ortools.sat.python import cp_model
from sparse_wirings import Wiring, wirings

LIGHTSOUT = Path(__file__).resolve().parent.parent / "target/release/lightsout"
SECONDS = 2

# By pattern, with `~` for joined edges: the sides of the boards that are a few presses from won.
LIGHT = {
    "plus": [79, 123],
    "plus~": [30],
    "x": [29],
    "x~": [20],
    "square": [20, 29],
    "square~": [12, 30],
    "knight~": [15],
    "row-col": [13, 21],
}
# The same for scrambled boards, as states and side: the smallest that defeat branch and bound.
SCRAMBLED = {
    "plus": "4:23 6:19 10:24",
    "plus~": "3:12 4:12 6:10 10:10",
    "x": "3:26 4:19 6:14 10:11",
    "x~": "3:10 4:10 6:10 10:6",
    "square": "2:20 3:11 4:11 6:8 10:8",
    "square~": "2:12 3:9 4:9 6:6 10:6",
    "knight~": "3:9 4:15 6:9 10:13",
    "row-col": "2:19 3:13 4:9 6:7 10:11",
}
# States and buttons, with half as many lights.
WIRED = "2:70 2:100 3:50 3:70 4:32 4:44 6:28 10:24"

Bounds = tuple[int, float]


@dataclass
class Puzzle:
    states: int
    buttons: Wiring
    lights: list[int]
    options: list[str]
    text: str


def pairs(text: str) -> list[list[int]]:
    return [[int(number) for number in pair.split(":")] for pair in text.split()]


def reaches(pattern: str, down: int, across: int) -> bool:
    near, far = sorted((down, across))
    rule = {
        "plus": near + far <= 1,
        "x": near == far <= 1,
        "square": far <= 1,
        "knight": far == 0 or (near, far) == (1, 2),
        "row-col": near == 0,
    }
    return rule[pattern]


def undone(buttons: Wiring, count: int, presses: list[int], states: int) -> list[int]:
    lights = [0] * count
    for press in presses:
        for light, step in buttons[press].items():
            lights[light] -= step
    return [light % states for light in lights]


def scramble(buttons: int, states: int) -> list[int]:
    return [button for button in range(buttons) for _ in range(random.randrange(states))]


def on_grid(rule: str, side: int, states: int, presses: list[int]) -> Puzzle:
    pattern, wraps = rule.rstrip("~"), rule.endswith("~")
    span = range(1 - side, side) if pattern == "row-col" else range(-2, 3)
    steps = [
        (down, across)
        for down, across in product(span, span)
        if reaches(pattern, abs(down), abs(across))
    ]
    buttons = []
    for row, col in product(range(side), repeat=2):
        cells = [(row + down, col + across) for down, across in steps]
        inside = [cell for cell in cells if wraps or 0 <= min(cell) <= max(cell) < side]
        buttons.append({r % side * side + c % side: 1 for r, c in inside})
    lights = undone(buttons, side * side, presses, states)
    text = json.dumps([lights[row * side :][:side] for row in range(side)])
    options = ["--pattern", pattern, "--states", str(states)] + ["--wrap"] * wraps
    return Puzzle(states, buttons, lights, options, text)


def light_boards() -> Iterator[Puzzle]:
    for (rule, sides), states, count in product(LIGHT.items(), (2, 3, 6), (1, 10)):
        for side in (side for side in sides if states == 2 or side <= 30):
            yield on_grid(rule, side, states, random.choices(range(side * side), k=count))


def scrambled_boards() -> Iterator[Puzzle]:
    for rule, sizes in SCRAMBLED.items():
        for states, side in pairs(sizes):
            yield on_grid(rule, side, states, scramble(side * side, states))


def wired_puzzles() -> Iterator[Puzzle]:
    for states, count in pairs(WIRED):
        buttons = [
            dict.fromkeys(random.sample(range(count // 2), random.randint(3, count // 4)), 1)
            for _ in range(count)
        ]
        lights = undone(buttons, count // 2, scramble(count, states), states)
        yield in_toml(states, buttons, lights)


def sparse_puzzles() -> Iterator[Puzzle]:
    for states, buttons, presses in wirings():
        count = max(map(max, buttons)) + 1
        lights = [1] * count if presses is None else undone(buttons, count, presses, states)
        yield in_toml(states, buttons, lights)


def in_toml(states: int, buttons: Wiring, lights: list[int]) -> Puzzle:
    lines = [f"states = {states}", f"lights = {lights}", "[buttons]"]
    for index, reach in enumerate(buttons):
        numbers, steps = [light + 1 for light in reach], list(reach.values())
        lines.append(f"b{index} = {{ lights = {numbers}, steps = {steps} }}")
    return Puzzle(states, buttons, lights, [], "\n".join(lines))


def lightsout(puzzle: Puzzle) -> Bounds:
    limits = ["--threads", "1", "--time-limit", str(SECONDS), "--format", "json"]
    run = subprocess.run(
        [LIGHTSOUT, *puzzle.options, *limits], input=puzzle.text, text=True, capture_output=True
    )
    answer = json.loads(run.stdout)
    # A minimum whose tie is not settled counts as not proven.
    return answer["lower_bound"] - ("first_of_ties" in answer), answer["presses"]


def cp_sat(puzzle: Puzzle) -> Bounds:
    """An integer a button, and a quotient a light."""
    model = cp_model.CpModel()
    presses = [model.new_int_var(0, puzzle.states - 1, "") for _ in puzzle.buttons]
    terms: list[list[tuple[int, cp_model.IntVar]]] = [[] for _ in puzzle.lights]
    for press, reach in zip(presses, puzzle.buttons, strict=True):
        for light, step in reach.items():
            terms[light].append((step, press))
    for state, own in zip(puzzle.lights, terms, strict=True):
        quotient = model.new_int_var(0, sum(step for step, _ in own) + 1, "")
        model.add(state + sum(step * press for step, press in own) == puzzle.states * quotient)
    model.minimize(sum(presses))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, SECONDS
    has_solution = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return round(solver.best_objective_bound), round(
        solver.objective_value
    ) if has_solution else float("inf")


def timed(solver: Callable[[Puzzle], Bounds], puzzle: Puzzle) -> tuple[Bounds, float]:
    start = time.perf_counter()
    return solver(puzzle), time.perf_counter() - start


def proven(results: list[tuple[Bounds, float]]) -> set[int]:
    return {index for index, ((lower, upper), _) in enumerate(results) if lower == upper}


def tally(results: list[tuple[Bounds, float]]) -> str:
    median = statistics.median(seconds for _, seconds in results)
    return f"{len(proven(results))} | {median * 1000:,.0f} ms"


def main() -> None:
    random.seed(int(sys.argv[1]) if sys.argv[1:] else 1)
    print("| family | puzzles | lightsout proves | median | CP-SAT proves | median | only CP-SAT |")
    print("| --- |" + " ---: |" * 6)
    families = {
        "1 or 10 presses from won": light_boards(),
        "scrambled, on other rules": scrambled_boards(),
        "own wiring, two buttons a light": wired_puzzles(),
        "sparse wirings": sparse_puzzles(),
    }
    for family, puzzles in families.items():
        if "".join(sys.argv[2:]) not in family:
            continue
        ours, theirs = [], []
        for puzzle in puzzles:
            ours.append(timed(lightsout, puzzle))
            theirs.append(timed(cp_sat, puzzle))
            own, peer = ours[-1][0], theirs[-1][0]
            assert max(own[0], peer[0]) <= min(own[1], peer[1]), (puzzle, own, peer)
        missed = len(proven(theirs) - proven(ours))
        print(
            f"| {family} | {len(ours)} | {tally(ours)} | {tally(theirs)} | {missed} |", flush=True
        )


if __name__ == "__main__":
    main()
