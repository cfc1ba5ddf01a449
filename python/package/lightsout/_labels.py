"""Solving many boards at once, on every core.

Each figure is proven. A board that runs out of time raises TimeoutError.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._boards import FOR_TEXT, Reading
from ._puzzle import Board, Puzzle, core_of
from ._rules import compiled
from ._values import Integers, as_bytes, numeric

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Labels:
    """The result of `solve_many`, with an entry for each board in each array.

    presses: the fewest, or -1 if there is no solution. The board's other labels are then 0.
    counts: how often the solution of `solve` presses each cell.
    shortest: how many shortest solutions there are.
    best_moves: True where some shortest solution presses, which brings the board one step nearer.
    """

    presses: Integers
    counts: NDArray[np.int8]
    shortest: Integers
    best_moves: NDArray[np.bool_]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Labels):
            return False
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))


def _label(
    cells: NDArray[Any],
    time_limit: float | None,
    rules: Mapping[str, Any],
    *,
    are_minima_only: bool,
) -> list[bytearray]:
    if cells.ndim != 3 or cells.size == 0:
        raise ValueError(f"boards needs a shape of (n, rows, cols), none 0, but has {cells.shape}")
    states, size = as_bytes(cells, "boards"), (cells.shape[1], cells.shape[2])
    return _core.labels(compiled(rules), states, size, time_limit, are_minima_only)


def _as_array(boards: object, options: Mapping[str, Any]) -> NDArray[Any] | None:
    """None if the boards are not all states, in one size."""
    if isinstance(boards, str | Puzzle):
        raise ValueError("give a list of boards; for one board, use solve()")
    if FOR_TEXT & options.keys() or isinstance(boards, Iterator):
        return None
    try:
        return numeric(boards, "boards")
    except ValueError:
        if not isinstance(boards, Iterable) or hasattr(type(boards), "adjacency"):
            raise
        return None


def _each_puzzle(boards: Any, options: Mapping[str, Any]) -> list[_core.Puzzle]:  # noqa: ANN401
    puzzles = []
    for index, board in enumerate(boards):
        try:
            puzzles.append(core_of(board, options, stacklevel=4))
        except ValueError as error:
            raise ValueError(f"board {index}: {error}") from None
    if not puzzles:
        raise ValueError("give at least one board")
    return puzzles


def minima(
    boards: ArrayLike | Iterable[Board],
    *,
    time_limit: float | None = 60,
    **rules: Unpack[Reading],
) -> Integers:
    """The proven minimum of each board, with -1 for no solution.

    `boards` is an array of shape (n, rows, cols), or a list or a pandas column of whatever `solve`
    takes, in any sizes. `time_limit` is for each board, and TimeoutError names one that passes it.

    >>> minima([[[1, 1]], [[0, 0]], [[1, 0]], [[1, 1], [1, 1]]]).tolist()
    [1, 0, -1, 4]
    """
    cells = _as_array(boards, rules)
    if cells is None:
        arrays = _core.labels_of_puzzles(_each_puzzle(boards, rules), time_limit, True)
    else:
        arrays = _label(cells, time_limit, rules, are_minima_only=True)
    return np.frombuffer(arrays[0], np.int64)


def solve_many(
    boards: ArrayLike | Iterable[Board], *, time_limit: float | None = 60, **rules: Unpack[Reading]
) -> Labels:
    """For boards of one size, their minima, their solutions and their best moves.

    With `only=` it raises ValueError, as a solution is then an order of presses; `minima` works.

    >>> labels = solve_many([[[1, 1]], [[1, 0]]])
    >>> labels.presses.tolist(), labels.shortest.tolist()
    ([1, -1], [2, 0])
    >>> labels.counts[0].tolist(), labels.best_moves[0].tolist()
    ([[1, 0]], [[True, True]])
    """
    cells = _as_array(boards, rules)
    shape: tuple[int, ...]
    if cells is None:
        puzzles = _each_puzzle(boards, rules)
        shapes = [(len(it.names()),) if it.names() else it.size() for it in puzzles]
        if other := next((at for at, own in enumerate(shapes) if own != shapes[0]), 0):
            cure = "give solve_many the boards of one size at a time"
            raise ValueError(f"board {other} is not of the size of board 0; {cure}")
        arrays = _core.labels_of_puzzles(puzzles, time_limit, False)
        shape = (len(puzzles), *shapes[0])
    else:
        arrays = _label(cells, time_limit, rules, are_minima_only=False)
        shape = (*cells.shape[:2], -1)
    presses, counts, shortest, best_moves = arrays
    return Labels(
        np.frombuffer(presses, np.int64),
        np.frombuffer(counts, np.int8).reshape(shape),
        np.frombuffer(shortest, np.int64),
        np.frombuffer(best_moves, np.bool_).reshape(shape),
    )
