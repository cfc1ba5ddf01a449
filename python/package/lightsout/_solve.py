"""Solving one board, or many."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._answer import Answer
from ._boards import Reading
from ._puzzle import Board, core_of
from ._rules import Rules, compiled
from ._values import Integers, as_bytes, numeric

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    board: Board,
    *,
    time_limit: float | None = 60,
    engine: Literal["auto", "sat", "algebra"] = "auto",
    sat: Mapping[str, str] | None = None,
    **rules: Unpack[Reading],
) -> Answer:
    """The fewest presses that win.

    `time_limit` is in seconds, or None for no limit. Every engine gives the same answer; "algebra"
    is the fastest. `sat` chooses SAT's "xor", "card", "search" and "presolve", as the command does.

    >>> solve("WBW/BBB/WBW").presses
    4
    >>> solve([[2, 2], [2, 0]], states=3).moves
    [(0, 0)]
    >>> solve(np.ones((3, 3), bool), sat={"card": "adder"}).sat_stats["card"]
    'adder'
    """
    setup = [(name, str(choice)) for name, choice in sat.items()] if sat else ()
    return Answer(_core.solve(core_of(board, rules), time_limit, engine, setup, None))


def minima(boards: ArrayLike, *, time_limit: float | None = 60, **rules: Unpack[Rules]) -> Integers:
    """For an array of shape (n, rows, cols), the n proven minima, with -1 for no solution.

    It uses every core. `time_limit` is for each board, and TimeoutError names one that passes it.

    >>> minima([[[1, 1]], [[0, 0]], [[1, 0]]]).tolist()
    [1, 0, -1]
    """
    cells = numeric(boards, "boards")
    if cells.ndim != 3 or cells.size == 0:
        raise ValueError(f"boards needs a shape of (n, rows, cols), none 0, but has {cells.shape}")
    size = (cells.shape[1], cells.shape[2])
    found = _core.minima(compiled(rules), as_bytes(cells, "boards"), size, time_limit)
    return np.frombuffer(found, np.int64)
