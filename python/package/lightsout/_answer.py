"""What a search found.

Only the status "optimal" says that the presses are the fewest.
"""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from . import _core
from ._puzzle import Puzzle
from ._values import Integers, Place

#: All that a compiled answer knows, but for how it was found.
_FACTS = ("status", "presses", "cost", "lower_bound", "moves", "counts", "witness", "fixes")


class _Unpickled:
    """Stands in for a compiled answer, which cannot be rebuilt without its search."""

    def __init__(self, puzzle: Puzzle, facts: dict[str, Any]) -> None:
        self._puzzle, self._facts = puzzle, facts

    def __getattr__(self, name: str) -> Callable[[], Any]:
        if name not in (*_FACTS, "sat_stats"):
            raise AttributeError(name)
        return lambda: copy.copy(self._facts[name])

    def puzzle(self) -> _core.Puzzle:
        return self._puzzle._core

    def to_svg(self) -> str | None:
        again = _core.solve(self.puzzle(), 1, "algebra", (), None)
        return (again if again.moves() == self._facts["moves"] else self.puzzle()).to_svg()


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
    def light_names(self) -> list[str]:
        """The same as the puzzle's: a name for each column of `witness` and `fixes`."""
        return self._core.puzzle().light_names()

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

    def _facts(self, *more: str) -> tuple[Puzzle, dict[str, Any]]:
        facts = {name: getattr(self._core, name)() for name in (*_FACTS, *more)}
        return Puzzle._of(self._core.puzzle()), facts

    def __reduce__(self) -> tuple[type[Answer], tuple[_Unpickled]]:
        return Answer, (_Unpickled(*self._facts("sat_stats")),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash((self.status, *self.moves))

    def __repr__(self) -> str:
        bound = f", lower_bound={self.lower_bound}" if self.status == "stopped" else ""
        return f"<Answer: {self.status}, presses={self.presses}{bound}>"

    def _repr_svg_(self) -> str | None:
        return self._core.to_svg()
