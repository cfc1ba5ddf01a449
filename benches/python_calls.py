"""Times the Python package: `minima` beside the command's batch and numpy, and `solve` in a loop.

Usage: OPENBLAS_NUM_THREADS=1 python3 benches/python_calls.py target/release/lightsout
"""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import lightsout
import numpy as np
from numpy.typing import NDArray

BOARDS = 1_000_000
RUNS = 9


def median_seconds(
    *jobs: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """The jobs take turns, so that a noisy machine slows all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(RUNS):
        for job, own in zip(jobs, times, strict=True):
            start = clock()
            job()
            own.append(clock() - start)
    return [statistics.median(own) for own in times]


def row(work: str, figure: str, ratio: str, target: str, is_met: bool) -> None:
    print(f"| {work} | {figure} | {ratio} | {target}{'' if is_met else ' **missed**'} |")


def inverse(matrix: NDArray[Any], states: int) -> NDArray[Any]:
    """A matrix that takes each demand that can be met to presses. The states must be prime."""
    size, rank = len(matrix), 0
    rows, result = np.hstack([matrix, np.eye(size, dtype=int)]), np.zeros_like(matrix)
    pivots = []
    for col in range(size):
        if (found := np.flatnonzero(rows[rank:, col])).size:
            rows[[rank, rank + found[0]]] = rows[[rank + found[0], rank]]
            pivot = rows[rank] * pow(int(rows[rank, col]), -1, states) % states
            rows = (rows - np.outer(rows[:, col], pivot)) % states
            rows[rank], rank = pivot, rank + 1
            pivots.append(col)
    result[pivots] = rows[:rank, size:]
    return result


def beside_numpy(name: str, side: int, target: int, rules: dict[str, Any]) -> None:
    """numpy multiplies by an inverse, adds each quiet pattern, and takes the least sum."""
    puzzle = lightsout.Puzzle(np.zeros((side, side)), **rules)
    matrix, kernel, states = puzzle.matrix(), puzzle.kernel(), puzzle.states
    response = inverse(matrix, states).T.astype(np.float32)
    choices = itertools.product(range(states), repeat=len(kernel))
    quiet = [(np.array(choice, int) @ kernel % states).astype(np.uint8) for choice in choices]
    presses = np.random.default_rng(1).integers(states, size=(BOARDS // 5, side * side))
    boards = (-presses @ matrix.T % states).astype(np.uint8)

    def by_numpy() -> NDArray[Any]:
        demands = boards if states == 2 else states - boards
        first = ((demands.astype(np.float32) @ response).astype(np.uint16) % states).astype(
            np.uint8
        )
        fewest = np.full(len(boards), 2**15, np.uint16)
        for pattern in quiet:
            other = first ^ pattern if states == 2 else (first + pattern) % states
            np.minimum(fewest, other.sum(axis=1, dtype=np.uint16), out=fewest)
        return fewest

    def by_us() -> NDArray[Any]:
        return lightsout.minima(boards.reshape(-1, side, side), **rules)

    assert (by_numpy() == by_us()).all()
    theirs, ours = median_seconds(by_numpy, by_us, clock=time.process_time)
    each, ratio = f"{ours / len(boards) * 1e9:.0f} ns a board", f"numpy / {theirs / ours:.1f}"
    row(f"`minima`, {name}", each, ratio, f"numpy / {target}", theirs >= target * ours)


def main(binary: str) -> None:
    presses = np.random.default_rng(1).integers(2, size=(BOARDS, 25), dtype=np.uint8)
    matrix = lightsout.Puzzle(np.zeros((5, 5))).matrix().astype(np.uint8)
    small = (presses @ matrix % 2).reshape(-1, 5, 5)
    wide = small.astype(np.int64)
    lines = np.full((BOARDS, 31), ord("\n"), np.uint8)
    lines[:, [at for at in range(30) if at % 6 < 5]] = np.where(small, 87, 66).reshape(-1, 25)

    with tempfile.NamedTemporaryFile() as file:
        lines.tofile(file.name)
        command = [binary, "--batch", "--format", "count", file.name]
        printed = subprocess.check_output(command).split()
        assert list(map(int, printed)) == lightsout.minima(small).tolist()
        batch, *own = median_seconds(
            lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
            lambda: lightsout.minima(small),
            lambda: lightsout.minima(wide),
        )
    print("| work | time | ratio | target |\n| --- | ---: | --- | --- |")
    row("the command's batch of 1,000,000 5×5 boards", f"{batch * 1e3:.0f} ms", "", "", True)
    for kind, seconds in zip(("uint8", "int64"), own, strict=True):
        ratio = f"{seconds / batch:.2f} × the batch"
        row(
            f"`minima` of them, as `{kind}`",
            f"{seconds * 1e3:.0f} ms",
            ratio,
            "1 ×",
            seconds <= batch,
        )

    noise = np.random.default_rng(2).integers(2, size=(BOARDS, 5, 5), dtype=np.uint8)
    [seconds] = median_seconds(lambda: lightsout.minima(noise))
    ratio = f"{seconds / batch:.2f} × the batch"
    row("`minima` of random ones", f"{seconds * 1e3:.0f} ms", ratio, "1 ×", seconds <= batch)
    beside_numpy("5×5", 5, 3, {})
    beside_numpy("7×7", 7, 3, {})
    beside_numpy("3×3 `merlin`", 3, 3, {"pattern": "merlin"})
    beside_numpy("6×6 `x`", 6, 3, {"pattern": "x"})
    beside_numpy("5×5 with 3 states", 5, 10, {"states": 3})
    beside_numpy("4×4 with 5 states", 4, 10, {"states": 5})
    beside_numpy("5×5 torus", 5, 10, {"wrap": True})

    some = list(wide[:20_000])
    [loop] = median_seconds(
        lambda: sum(len(lightsout.solve(board, engine="algebra").moves) for board in some)
    )
    each = loop / len(some) * 1e6
    row(
        "`solve` of a 5×5 array, by algebra, with its moves",
        f"{each:.1f} µs",
        "",
        "20 µs",
        each < 20,
    )


if __name__ == "__main__":
    main(sys.argv[1])
