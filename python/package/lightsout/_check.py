"""Grading someone's moves.

The verdict is the one that `lightsout check --base 0` gives.
"""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._boards import Reading, ReadWarning
from ._puzzle import Board, Puzzle, core_of
from ._values import Integers, Place, integers, pair

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Check:
    """The result of `check`.

    wins: whether every move is allowed, and together they meet the goal.
    presses: how many moves there are.
    best: the fewest presses that win, or None if there is no solution or time ran out.
    minimal: whether they win and no solution is better, or None if time ran out first.
    illegal_move: with `only=`, the number of the first move that is not allowed, from 1.
    """

    wins: bool
    presses: int
    best: int | None
    minimal: bool | None
    illegal_move: int | None
    _end: Puzzle = field(repr=False, hash=False)
    # A pickle from 0.4.0 does not hold them, and gets this default.
    _moves: tuple[Place, ...] = field(default=(), repr=False, compare=False)

    @property
    def moves(self) -> list[Place]:
        """Each press as (row, column) from 0, in the order that they were given."""
        return list(self._moves)

    @property
    def final(self) -> Integers:
        """The board that the moves leave, up to the first that is not allowed."""
        return self._end.cells


def _places(moves: object, puzzle: Puzzle) -> list[Place]:
    """Of pairs, or of a grid of counts."""
    shape = (len(puzzle.names),) if puzzle.names else puzzle._core.size()
    is_array = isinstance(moves, np.ndarray)
    steps = integers(moves, "moves")
    if steps.shape != shape or (shape[1:] == (2,) and not is_array):
        if steps.size and steps.shape[1:] != (2,):
            raise ValueError(f"moves must be pairs, or counts of shape {shape}, not {steps.shape}")
        return [pair(move, "a move") for move in steps.tolist()]
    if puzzle.rules.get("only"):
        raise ValueError("counts do not give the order of the presses; list the moves as played")
    if steps.min() < 0 or steps.max() > 255:
        raise ValueError("a count of presses must be from 0 to 255")
    return [
        (row, col)
        for (row, col), count in np.ndenumerate(np.atleast_2d(steps))
        for _ in range(count)
    ]


def check(
    board: Board,
    moves: str | ArrayLike | Iterable[Place] | Iterable[str],
    *,
    time_limit: float | None = 60,
    **rules: Unpack[Reading],
) -> Check:
    """Replays `moves`, and compares them with the best solution.

    They are pairs from 0, names of buttons, a grid of press counts, or text. Our own JSON keeps its
    base. On a board two cells wide, a list is pairs and a numpy array is counts. Moves that cannot
    be read raise ValueError, and numbers outside a final answer are a ReadWarning.

    >>> check([[1, 1], [1, 0]], [(0, 0), (1, 1), (1, 1)])
    Check(wins=True, presses=3, best=1, minimal=False, illegal_move=None)
    """
    puzzle = Puzzle._of(core_of(board, rules))
    attempt: Any = moves
    if isinstance(moves, Iterable) and not isinstance(moves, str | np.ndarray):
        attempt = list(moves) if not hasattr(moves, "__array__") else np.asarray(moves)
        if len(attempt) and all(isinstance(move, str | dict) for move in attempt):
            attempt = json.dumps({"moves": list(attempt)}, default=int)
    if not isinstance(attempt, str):
        attempt = _places(attempt, puzzle)
    wins, presses, best, minimal, illegal_move, end, understood, notes = _core.check(
        puzzle._core, attempt, time_limit
    )
    if notes:
        warnings.warn("; ".join(notes), ReadWarning, stacklevel=2)
    return Check(wins, presses, best, minimal, illegal_move, Puzzle._of(end), tuple(understood))
