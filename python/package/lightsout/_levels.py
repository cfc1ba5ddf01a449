"""Levels of an exact par.

A seed gives the levels that the command and JavaScript give, and each reads the others'.
"""

from __future__ import annotations

import json
import secrets
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _core
from ._puzzle import Puzzle, Size, core_like
from ._rules import Rules
from ._values import Integers, Place, pair, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass
class Level:
    """A puzzle with its par and its best solution, which are None if time ran out.

    `number` is its place in its pack, from 1, and `seed` is the pack's.

    >>> [level] = generate(3, par=2, seed=1)
    >>> Level.from_json(level.to_json()) == level
    True
    """

    puzzle: Puzzle
    par: int | None
    moves: list[Place] | None
    seed: int
    number: int

    @property
    def board(self) -> Integers:
        """The same as `puzzle.cells`."""
        return self.puzzle.cells

    @property
    def rules(self) -> Rules:
        """The same as `puzzle.rules`."""
        return self.puzzle.rules

    def to_json(self) -> str:
        """One line, as `lightsout generate --format json` prints it. Its places count from 1."""
        moves = None if self.moves is None else [pair(move, "a move") for move in self.moves]
        return self.puzzle._core.to_level_json(self.number, self.par, self.seed, moves)

    @classmethod
    def from_json(cls, text: str) -> Level:
        """Reads a level that this package, the command or the JavaScript module wrote."""
        puzzle = Puzzle(text)
        try:
            level, names = json.loads(text), puzzle.names
            base = level.get("base", 1)
            moves = level["moves"] and [
                (0, names.index(move))
                if isinstance(move, str)
                else (move[0] - base, move[1] - base)
                for move in level["moves"]
            ]
            return cls(puzzle, level["par"], moves, level["seed"], level["level"])
        except (AttributeError, LookupError, TypeError, ValueError):
            cure = "it needs level, par, seed and moves; Puzzle(text) reads a board alone"
            raise ValueError(f"this is no level: {cure}") from None

    def _repr_svg_(self) -> str | None:
        return self.puzzle._repr_svg_()


def _pars(par: object) -> tuple[int | None, int | None]:
    """One par and None, or the lowest and the highest."""
    if isinstance(par, range):
        if par.step != 1 or not par:
            raise ValueError("a range of pars must rise by 1, and not be empty")
        par = (par[0], par[-1])
    if isinstance(par, tuple | list):
        return pair(par, "par")
    return (None if par is None else whole(par, "par")), None


def generate(
    size: Size = None,
    *,
    par: int | range | tuple[int, int] | None = None,
    pars: Iterable[int] | None = None,
    count: int = 1,
    seed: int | None = None,
    unique: bool = False,
    one_solution: bool = False,
    time_limit: float | None = 60,
    **rules: Unpack[Rules],
) -> list[Level]:
    """`count` different levels of each par. Without a par, any solvable board may come.

    `size` is a side, (rows, cols), or a Puzzle whose holes and rules to copy; a game has its own.
    `par` may be a range, or (lowest, highest), and `pars` lists them in any order. Without a seed,
    a new one is drawn. `unique` leaves out rotations and mirror images, and `one_solution` levels
    with a second shortest solution. If time runs out, there are fewer, and a RuntimeWarning.

    >>> [level.par for level in generate(5, par=range(3, 6), seed=7)]
    [3, 4, 5]
    """
    lowest, highest = _pars(par)
    listed = [whole(each, "a par") for each in pars] if isinstance(pars, Iterable) else []
    if pars is not None and not listed:
        raise ValueError("pars must be a list of at least one par")
    seed = secrets.randbits(32) if seed is None else whole(seed, "seed", most=2**64 - 1)
    count = whole(count, "count", least=1)
    like, filters = core_like(size, rules), (bool(unique), bool(one_solution))
    found = _core.levels(like, (lowest, highest, listed), count, seed, filters, time_limit)
    wanted = count * (len(listed) or (1 if highest is None else highest - (lowest or 0) + 1))
    if len(found) < wanted:
        shortfall = f"time ran out after {len(found)} of {wanted} levels; raise time_limit"
        warnings.warn(shortfall, RuntimeWarning, stacklevel=2)
    return [
        Level(Puzzle._of(puzzle), fewest, moves, seed, number)
        for number, (puzzle, fewest, moves) in enumerate(found, 1)
    ]
