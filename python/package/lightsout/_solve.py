"""Solving one board."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

from . import _core
from ._answer import Answer
from ._boards import Reading
from ._puzzle import Board, core_of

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
    >>> solve([[True] * 3] * 3, sat={"card": "adder"}).sat_stats["card"]
    'adder'
    """
    setup = [(name, str(choice)) for name, choice in sat.items()] if sat else ()
    return Answer(_core.solve(core_of(board, rules), time_limit, engine, setup, None))
