"""Solves Lights Out puzzles in the proven fewest presses.

>>> import lightsout
>>> lightsout.solve([[1, 0, 1], [0, 0, 0], [1, 0, 1]]).moves
[(0, 0), (0, 2), (2, 0), (2, 2)]

A board is text, nested lists or a numpy array of states, with -1 or None for a hole. Rows and
columns count from 0. Rules are keyword arguments with the names of the command's options; `Rules`
lists them. A mistake raises ValueError, and what the reader leaves out of a text is a ReadWarning.
A search frees the interpreter's lock, and Ctrl-C stops it.
"""

from ._analysis import Analysis, analyze, nullity
from ._answer import Answer
from ._boards import ReadWarning
from ._check import Check, check
from ._core import VERSION as __version__
from ._labels import Labels, minima, solve_many
from ._levels import Level, generate
from ._puzzle import Puzzle
from ._rules import GAMES, Rules
from ._solve import solve

__all__ = [
    "GAMES",
    "Analysis",
    "Answer",
    "Check",
    "Labels",
    "Level",
    "Puzzle",
    "ReadWarning",
    "Rules",
    "__version__",
    "analyze",
    "check",
    "generate",
    "minima",
    "nullity",
    "solve",
    "solve_many",
]
