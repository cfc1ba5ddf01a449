#!/usr/bin/env python3
"""Times the SAT engine on fully lit boards, beside CP-SAT and RC2 on the plain model.

Needs `pip install ortools python-sat` and a release build. Each peer runs in a process of its
own, and only its solving is timed. For lightsout the whole process is timed.
"""

import multiprocessing
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

LIGHTSOUT = Path(__file__).resolve().parent.parent / "target/release/lightsout"
LIMIT = 20
COMPARED = range(11, 15)
ALL = range(1, 39)


def cp_sat(side: int) -> tuple[float, int]:
    """One Boolean a button and one native XOR a light, on all cores."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    press = {(row, col): model.new_bool_var("") for row in range(side) for col in range(side)}
    for row, col in press:
        near = [(row, col), (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        model.add_bool_xor([press[cell] for cell in near if cell in press])
    model.minimize(sum(press.values()))
    solver, start = cp_model.CpSolver(), time.perf_counter()
    assert solver.solve(model) == cp_model.OPTIMAL
    return time.perf_counter() - start, round(solver.objective_value)


def rc2(side: int) -> tuple[float, int]:
    """The formula that `encode --to wcnf` writes."""
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    board = ("W" * side + "\n") * side
    text = subprocess.check_output(
        [LIGHTSOUT, "encode", "-", "--to", "wcnf"], input=board, text=True
    )
    formula, start = WCNF(from_string=text), time.perf_counter()
    solver = RC2(formula)
    solver.compute()
    return time.perf_counter() - start, solver.cost


def within_limit(peer: Callable[[int], tuple[float, int]], side: int) -> tuple[float, int] | None:
    """Seconds and presses, or None if the peer takes too long."""
    with multiprocessing.Pool(1) as pool:
        try:
            # The allowance is for its imports.
            return pool.apply_async(peer, (side,)).get(LIMIT + 2)
        except multiprocessing.TimeoutError:
            return None


def lightsout(side: int, *options: str) -> tuple[float, int]:
    start = time.perf_counter()
    count = subprocess.check_output(
        [LIGHTSOUT, "--all-lit", str(side), "--format", "count", *options]
    )
    return time.perf_counter() - start, int(count)


def main() -> None:
    print("| board | presses | `--presolve on` | CP-SAT | RC2 | lead over the better |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    slowest_other = 0.0
    for side in ALL:
        own, presses = lightsout(side, "--presolve", "on")
        assert presses == lightsout(side, "--engine", "algebra")[1]
        if own < 1:
            own = statistics.median(lightsout(side, "--presolve", "on")[0] for _ in range(5))
        row = f"| {side}×{side} | {presses} | {own * 1000:,.1f} ms |"
        if side in COMPARED:
            peers = [within_limit(peer, side) for peer in (cp_sat, rc2)]
            assert all(peer[1] == presses for peer in peers if peer)
            times = " | ".join(
                f"{peer[0] * 1000:,.0f} ms" if peer else f"over {LIMIT} s" for peer in peers
            )
            lead = min(peer[0] if peer else LIMIT for peer in peers) / own
            print(f"{row} {times} | {'' if any(peers) else 'over '}{lead:,.0f}× |", flush=True)
        elif own >= 0.05:
            print(f"{row} | | |", flush=True)
        else:
            slowest_other = max(slowest_other, own)
    print(f"\nEvery other size to {ALL[-1]} took at most {slowest_other * 1000:.0f} ms.")


if __name__ == "__main__":
    main()
