"""The facts about every board of one size and one set of rules.

Each count is exact, however large.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from . import _core
from ._puzzle import Puzzle, Size, core_like
from ._rules import Rules
from ._values import Integers

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _count(powers: list[tuple[int, int]]) -> int:
    return math.prod(int(prime**exponent) for prime, exponent in powers)


@dataclass
class Analysis:
    """What `lightsout analyze` prints, under the names of its JSON.

    `histogram[n]` is how many boards need n presses. The board `hardest` needs `most_presses`, and
    none needs more than `most_presses_bound`. These four are None unless they were asked for.
    """

    rows: int
    cols: int
    states: int
    lights: int
    buttons: int
    rank: int
    nullity: int
    _like: Puzzle = field(repr=False)
    #: Counts stay powers of primes until they are asked for, as one may have millions of digits.
    _counts: list[list[tuple[int, int]]] = field(repr=False)
    histogram: list[int] | None = None
    hardest: Puzzle | None = None
    most_presses: int | None = None
    most_presses_bound: int | None = None

    @property
    def solvable_share(self) -> Fraction:
        return Fraction(1, _count(self._counts[1]))

    @property
    def solvable_boards(self) -> int:
        return _count(self._counts[0])

    @property
    def solutions_per_board(self) -> int:
        return _count(self._counts[2])

    @property
    def quiet_patterns(self) -> Integers:
        """The same as `Puzzle.kernel()`."""
        return self._like.kernel()


def analyze(
    size: Size = None,
    *,
    histogram: bool = False,
    hardest: bool = False,
    time_limit: float | None = 60,
    **rules: Unpack[Rules],
) -> Analysis:
    """The rank, the nullity and the share of boards that can be won. `size` is as for `generate`.

    >>> facts = analyze(5, hardest=True)
    >>> facts.nullity, facts.solvable_share, facts.most_presses
    (2, Fraction(1, 4), 15)
    """
    like = core_like(size, rules).copy()
    lights, rank, nullity, counts = _core.analyze(like, time_limit)
    sizes = (*like.size(), like.states(), lights, rank + nullity)
    analysis = Analysis(*sizes, rank, nullity, Puzzle._of(like), counts)
    if histogram:
        analysis.histogram = _core.histogram(like, time_limit)
    if hardest:
        board, analysis.most_presses, analysis.most_presses_bound = _core.hardest(like, time_limit)
        analysis.hardest = Puzzle._of(board)
    return analysis


def nullity(rows: int, cols: int | None = None, **rules: Unpack[Rules]) -> int:
    """How many independent quiet patterns the board has. Without `cols`, it is square.

    >>> [nullity(side) for side in range(1, 10)]
    [0, 0, 0, 4, 2, 0, 0, 0, 8]
    """
    return analyze((rows, rows if cols is None else cols), **rules).nullity
