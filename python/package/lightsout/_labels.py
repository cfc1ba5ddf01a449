"""Solving many boards at once, on every core.

Invariant: each figure is proven. A board that runs out of time raises TimeoutError.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._puzzle import Puzzle
from ._rules import Rules, compiled
from ._values import Integers, UnevenError, as_bytes, numeric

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
    numbers: Sequence[int] = (),
) -> list[bytearray]:
    if cells.ndim != 3 or cells.size == 0:
        raise ValueError(f"boards needs a shape of (n, rows, cols), none 0, but has {cells.shape}")
    states, size = as_bytes(cells, "boards"), (cells.shape[1], cells.shape[2])
    return _core.labels(compiled(rules), states, size, time_limit, are_minima_only, numbers)


def _by_shape(
    boards: Iterable[Any], rules: Mapping[str, Any]
) -> Iterable[list[tuple[int, NDArray[Any]]]]:
    """The boards of each shape, with their indices."""
    groups: dict[tuple[int, ...], list[tuple[int, NDArray[Any]]]] = defaultdict(list)
    for index, board in enumerate(boards):
        try:
            cells = numeric(board, f"board {index}")
        except UnevenError:
            if rules.get("shape") != "hex":
                raise
            cells = Puzzle(board, **rules).cells
        if cells.ndim != 2 or cells.size == 0:
            raise ValueError(f"board {index} needs rows and columns, but has shape {cells.shape}")
        as_bytes(cells, f"board {index}")
        groups[cells.shape].append((index, cells))
    return groups.values()


def minima(
    boards: ArrayLike | Iterable[ArrayLike],
    *,
    time_limit: float | None = 60,
    **rules: Unpack[Rules],
) -> Integers:
    """The proven minimum of each board, with -1 for no solution.

    `boards` is an array of shape (n, rows, cols), or a list or a pandas column of boards of any
    sizes. `time_limit` is for each board, and TimeoutError names one that passes it.

    >>> minima([[[1, 1]], [[0, 0]], [[1, 0]], [[1, 1], [1, 1]]]).tolist()
    [1, 0, -1, 4]
    """
    try:
        cells = numeric(boards, "boards")
    except UnevenError:
        if not isinstance(boards, Iterable):
            raise
        groups = _by_shape(boards, rules)
    else:
        return np.frombuffer(_label(cells, time_limit, rules, are_minima_only=True)[0], np.int64)
    found = np.empty(sum(map(len, groups)), np.int64)
    for group in groups:
        numbers, cells = [index for index, _ in group], np.array([board for _, board in group])
        presses = _label(cells, time_limit, rules, are_minima_only=True, numbers=numbers)[0]
        found[numbers] = np.frombuffer(presses, np.int64)
    return found


def solve_many(
    boards: ArrayLike, *, time_limit: float | None = 60, **rules: Unpack[Rules]
) -> Labels:
    """For boards of one size, their minima, their solutions and their best moves.

    With `only=` it raises ValueError, as a solution is then an order of presses; `minima` works.

    >>> labels = solve_many([[[1, 1]], [[1, 0]]])
    >>> labels.presses.tolist(), labels.shortest.tolist()
    ([1, -1], [2, 0])
    >>> labels.counts[0].tolist(), labels.best_moves[0].tolist()
    ([[1, 0]], [[True, True]])
    """
    try:
        cells = numeric(boards, "boards")
    except UnevenError as error:
        raise ValueError(f"{error}; give solve_many the boards of one size at a time") from None
    presses, counts, shortest, best_moves = _label(cells, time_limit, rules, are_minima_only=False)
    shape = (*cells.shape[:2], -1)
    return Labels(
        np.frombuffer(presses, np.int64),
        np.frombuffer(counts, np.int8).reshape(shape),
        np.frombuffer(shortest, np.int64),
        np.frombuffer(best_moves, np.bool_).reshape(shape),
    )
