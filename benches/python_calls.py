"""Times the Python package: `minima` beside the command's batch, and `solve` in a loop.

Usage: python3 benches/python_calls.py target/release/lightsout
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import lightsout
import numpy as np

BOARDS = 1_000_000
RUNS = 9


def median_seconds(*jobs: Callable[[], object]) -> list[float]:
    """The jobs take turns, so that a noisy machine slows all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(RUNS):
        for job, own in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def row(work: str, figure: str, ratio: str, target: str, is_met: bool) -> None:
    print(f"| {work} | {figure} | {ratio} | {target}{'' if is_met else ' **missed**'} |")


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
