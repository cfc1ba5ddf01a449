"""A board with its rules, to play or to study.

Only `press` changes a puzzle. Each array that it gives is the caller's own copy.
"""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._boards import FOR_TEXT, Reading, from_states, from_text
from ._graphs import Graph, vertices_and_edges
from ._rules import GAMES, Rules, compiled, from_options
from ._values import Integers, Place, as_bytes, from_bytes, integers, numeric, size_of, whole

if TYPE_CHECKING:
    from collections.abc import Sequence

    from typing_extensions import Unpack

Board: TypeAlias = "str | ArrayLike | Sequence[Sequence[int | None]] | Puzzle"
Size: TypeAlias = "int | tuple[int, int] | Puzzle | None"


def _entries(A: object) -> tuple[tuple[int, ...], list[list[int]]]:
    """A matrix's shape, and the column, row and value of each entry, column by column."""
    if hasattr(A, "tocsc"):
        sparse = A.tocsc().tocoo()
        sparse.sum_duplicates()
        order = np.lexsort((sparse.row, sparse.col))
        parts = (sparse.col, sparse.row, integers(sparse.data, "A"))
        return sparse.shape, [part[order].tolist() for part in parts]
    dense = integers(A.toarray() if hasattr(A, "toarray") else A, "A")
    if dense.ndim != 2:
        return dense.shape, [[], [], []]
    places = np.nonzero(dense.T)
    return dense.shape, [part.tolist() for part in (*places, dense.T[places])]


class Puzzle:
    """A board with its rules. In a notebook it draws itself.

    >>> puzzle = Puzzle([[1, 0, 1], [0, 0, 0], [1, 0, 1]])
    >>> while move := puzzle.hint():
    ...     puzzle.press(*move)
    >>> puzzle.is_won
    True
    """

    __slots__ = ("_core",)

    def __init__(self, board: Board, **rules: Unpack[Reading]) -> None:
        self._core = core_of(board, rules).copy()

    @classmethod
    def _of(cls, core: _core.Puzzle) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._core = core
        return puzzle

    @classmethod
    def from_matrix(
        cls,
        A: ArrayLike,
        lights: ArrayLike,
        *,
        costs: Iterable[int] | None = None,
        states: int = 2,
        goal: str | ArrayLike | None = None,
        only: str | None = None,
    ) -> Puzzle:
        """The puzzle in which button j moves light i on by A[i, j]. Button j is the place (0, j).

        A may be a sparse matrix of SciPy. With `costs`, one for each button, the cheapest
        solution is the best.

        >>> Puzzle.from_matrix([[1, 0], [1, 1]], [1, 0]).solutions()
        [[(0, 0), (0, 1)]]
        """
        rules = compiled({"states": states, "goal": goal, "only": only})
        shape, (button_of, light_of, steps) = _entries(A)
        start = numeric(lights, "lights").ravel()
        if len(shape) != 2 or shape[0] != start.size or 0 in shape:
            raise ValueError(f"A has shape {shape}, but needs {start.size} rows, one a light")
        if (start < 0).any():
            raise ValueError("lights must be states from 0; a matrix has no holes")
        given = [1] * shape[1] if costs is None else costs
        prices = [whole(cost, "a cost", most=2**32 - 1) for cost in given]
        if len(prices) != shape[1]:
            raise ValueError(f"there are {len(prices)} costs for {shape[1]} buttons")
        buttons: list[tuple[list[int], list[int], int]] = [([], [], price) for price in prices]
        for button, light, step in zip(button_of, light_of, steps, strict=True):
            buttons[button][0].append(light)
            buttons[button][1].append(step)
        return cls._of(_core.Puzzle.from_wiring(rules, as_bytes(start, "lights"), buttons))

    @classmethod
    def from_graph(
        cls,
        G: Graph | Iterable[tuple[Hashable, Hashable]] | Mapping[Any, Iterable[Hashable]],
        **rules: Unpack[Rules],
    ) -> Puzzle:
        """The puzzle on an undirected graph of networkx, a list of edges, or a dict of neighbours.

        Each vertex is a lit light, and a button that changes it and its neighbours. The nth vertex
        is the place (0, n).

        >>> path = Puzzle.from_graph([("a", "b"), ("b", "c")])
        >>> path.names, path.hint()
        (['a', 'b', 'c'], (0, 1))
        """
        vertices, edges = vertices_and_edges(G)
        return cls._of(_core.Puzzle.from_graph(compiled(rules), list(map(str, vertices)), edges))

    @property
    def cells(self) -> Integers:
        """The states, with -1 for a hole or past a hexagon's row. Flat if it is no grid."""
        rows, cols = self._core.size()
        cells = from_bytes([self._core.cells()], rows * cols)
        return cells.reshape((cols,) if self.names else (rows, cols))

    @property
    def states(self) -> int:
        """How many states each light has."""
        return self._core.states()

    @property
    def rules(self) -> Rules:
        """The rules that differ from the classic game's. Wiring of its own is not among them."""
        return from_options(self._core.rule_options())

    @property
    def names(self) -> list[str]:
        """The name of each button. It is empty for a grid."""
        return self._core.names()

    @property
    def light_names(self) -> list[str]:
        """The name of each light, if a file names them or it is a graph. Light n is (0, n)."""
        return self._core.light_names()

    @property
    def is_won(self) -> bool:
        """Whether the lights meet the goal."""
        return self._core.is_won()

    def press(self, row: int, col: int) -> None:
        """Presses a button once. Raises ValueError, and changes nothing, if it does not work."""
        self._core.press(whole(row, "row"), whole(col, "col"))

    def hint(self, *, time_limit: float | None = 60) -> Place | None:
        """The first press of a shortest solution, or None if it is won or cannot be.

        Raises TimeoutError if no solution is proven to be shortest in time.
        """
        answer = _core.solve(self._core, time_limit, "algebra", (), None)
        if answer.status() == "stopped":
            raise TimeoutError("time ran out; solve() gives the best solution that it finds")
        return next(iter(answer.moves()), None)

    def solutions(self, *, most: int = 100_000, time_limit: float | None = 60) -> list[list[Place]]:
        """The moves of every shortest solution. A RuntimeWarning says if the list is cut short.

        >>> len(Puzzle(np.ones((5, 5), int)).solutions())
        4
        """
        answer = _core.solve(self._core, time_limit, "algebra", (), whole(most, "most", least=1))
        if answer.status() == "stopped":
            raise TimeoutError("time ran out; raise time_limit")
        solutions, are_all = answer.solutions()
        if not are_all:
            cure = "there may be more solutions; raise most= or time_limit="
            warnings.warn(cure, RuntimeWarning, stacklevel=2)
        return solutions

    def matrix(self) -> Integers:
        """A row for each light and a column for each button, both in reading order.

        An entry says how far that button moves that light. Holes and broken buttons are zero.

        >>> Puzzle([[0, 0, 0]]).matrix().tolist()
        [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
        """
        return from_bytes(self._core.matrix(), self._buttons())

    def kernel(self, *, time_limit: float | None = 60) -> Integers:
        """A quiet pattern in each row. Their sums are all the presses that change nothing.

        With a prime number of states, they are a basis of the matrix's null space.

        >>> puzzle = Puzzle(np.zeros((5, 5), int))
        >>> puzzle.kernel().shape
        (2, 25)
        >>> bool((puzzle.matrix() @ puzzle.kernel().T % 2).any())
        False
        """
        return from_bytes(_core.kernel(self._core, time_limit), self._buttons())

    def _buttons(self) -> int:
        rows, cols = self._core.size()
        return len(self.names) or rows * cols

    def to_json(self) -> str:
        """One line that `Puzzle`, the command and the JavaScript module all read."""
        return self._core.to_json()

    def __copy__(self) -> Puzzle:
        return Puzzle(self)

    def __reduce__(self) -> tuple[type[Puzzle], tuple[str]]:
        return Puzzle, (self.to_json(),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.to_json() == other.to_json()

    def __str__(self) -> str:
        return str(self._core).rstrip("\n")

    def __repr__(self) -> str:
        rows, cols = self._core.size()
        return f"<Puzzle: {rows}x{cols}, {self.states} states>"

    def _repr_svg_(self) -> str | None:
        return self._core.to_svg()


def core_of(board: object, options: Mapping[str, Any], stacklevel: int = 3) -> _core.Puzzle:
    """By default, a warning names the line that called the caller of this."""
    if isinstance(board, Puzzle):
        compiled({name: value for name, value in options.items() if name not in FOR_TEXT})
        if any(value is not None for value in options.values()):
            raise ValueError("a Puzzle has its rules already; pass its cells to give it others")
        return board._core
    if isinstance(board, list) and board and all(isinstance(row, str) for row in board):
        board = "\n".join(board)
    if isinstance(board, str):
        return from_text(board, options, stacklevel)
    return from_states(board, options)


def core_like(size: Size, rules: Mapping[str, Any]) -> _core.Puzzle:
    """A puzzle that stands for all of its size and rules."""
    if isinstance(size, Puzzle):
        return core_of(size, rules)
    checked = compiled(rules)
    if size is None and not rules.get("game"):
        raise ValueError("give a size, or a game")
    return _core.Puzzle.dark(
        checked, *size_of(GAMES[str(rules["game"]).lower()] if size is None else size)
    )
