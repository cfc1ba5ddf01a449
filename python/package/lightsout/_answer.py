"""What a search found.

Invariant: only the status "optimal" says that the presses are the fewest.
"""

from __future__ import annotations

from typing import Literal

import numpy as np

from . import _core
from ._values import Integers, Place


class Answer:
    """The result of `solve`. In a notebook it draws the board, with a ring on each press.

    >>> import lightsout
    >>> answer = lightsout.solve([[1, 1, 0], [1, 0, 0], [0, 0, 0]])
    >>> answer
    <Answer: optimal, presses=1>
    >>> answer.counts.tolist()
    [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
    >>> lightsout.solve([[1, 0]]).witness
    [(0, 0), (0, 1)]
    """

    __slots__ = ("_core",)

    def __init__(self, core: _core.Answer) -> None:
        self._core = core

    @property
    def status(self) -> Literal["optimal", "stopped", "unsolvable"]:
        """How the search ended. It is "stopped" if time ran out."""
        return self._core.status()

    @property
    def presses(self) -> int | None:
        """How many presses the best solution found takes, or None without one."""
        return self._core.presses()

    @property
    def cost(self) -> int | None:
        """The same as `presses`, unless the buttons have costs."""
        return self._core.cost()

    @property
    def lower_bound(self) -> int:
        """No solution has fewer presses than this."""
        return self._core.lower_bound()

    @property
    def moves(self) -> list[Place]:
        """Each press as (row, col), in an order that can be played. Named button n is (0, n)."""
        return self._core.moves()

    @property
    def names(self) -> list[str]:
        """The same moves by name. It is empty for a grid."""
        names = self._core.puzzle().names()
        return [names[col] for _, col in self.moves] if names else []

    @property
    def counts(self) -> Integers | None:
        """How often each button is pressed, in the shape of the grid, or flat for named buttons."""
        counts, puzzle = self._core.counts(), self._core.puzzle()
        if counts is None:
            return None
        return np.array(counts, np.int64).reshape((-1,) if puzzle.names() else puzzle.size())

    @property
    def witness(self) -> list[Place]:
        """If it is unsolvable: cells with the wrong weighted sum, which no press can change."""
        return [place for place, _ in self._core.witness()]

    @property
    def witness_weights(self) -> list[int]:
        """The weight of each cell of `witness`. With two states, all are 1."""
        return [weight for _, weight in self._core.witness()]

    @property
    def fixes(self) -> list[Place]:
        """If it is unsolvable: each cell that would make it solvable if it alone were changed."""
        return [place for place, _ in self._core.fixes()]

    @property
    def fixed_states(self) -> list[int]:
        """The state that each cell of `fixes` should have."""
        return [state for _, state in self._core.fixes()]

    @property
    def sat_stats(self) -> dict[str, str | int | None] | None:
        """If SAT found the answer: its setup, the formula's size, and the solver's effort."""
        return self._core.sat_stats()

    def __repr__(self) -> str:
        bound = f", lower_bound={self.lower_bound}" if self.status == "stopped" else ""
        return f"<Answer: {self.status}, presses={self.presses}{bound}>"

    def _repr_svg_(self) -> str | None:
        return self._core.to_svg()
