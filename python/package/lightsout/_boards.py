"""Turns text, lists and arrays into the library's puzzles.

Nothing is left out of a text without a warning.
"""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any

from . import _core
from ._rules import Rules, compiled
from ._values import as_bytes, numeric, size_of


class ReadWarning(UserWarning):
    """Part of a text was left out, or may have been meant another way."""


class Reading(Rules, total=False):
    """The rules, and what can be said about a board that is text. `from_` is the option --from."""

    size: int | tuple[int, int] | None
    on: str | None
    off: str | None
    field: str | None
    from_: str | None


FOR_TEXT = Reading.__optional_keys__ - Rules.__optional_keys__


def from_text(text: str, options: Mapping[str, Any], stacklevel: int) -> _core.Puzzle:
    how = {name: options[name] for name in FOR_TEXT if options.get(name) is not None}
    if "size" in how:
        how["size"] = size_of(how["size"])
    rules = {name: value for name, value in options.items() if name not in FOR_TEXT}
    puzzle, note = _core.Puzzle.from_text(compiled(rules), text, **how)
    if note:
        warnings.warn(note, ReadWarning, stacklevel=stacklevel + 1)
    return puzzle


def from_states(board: object, options: Mapping[str, Any]) -> _core.Puzzle:
    if options and (unused := sorted(FOR_TEXT & options.keys())):
        raise ValueError(f"{unused[0]}= is for a board that is text")
    rules = compiled(options)
    if isinstance(board, list | tuple) and all(isinstance(row, list | tuple) for row in board):
        if len(set(map(len, board))) > 1:
            # A hexagon's rows are meant to differ.
            named = ((row, f"row {at}") for at, row in enumerate(board))
            rows = [as_bytes(numeric(row, name), name) for row, name in named]
            return _core.Puzzle.from_rows(rules, rows)
    cells = numeric(board, "the board")
    if cells.ndim != 2 or cells.size == 0:
        cure = "; reshape a flat one, or use minima() for many" if cells.size else ""
        raise ValueError(f"a board needs rows and columns, but this has shape {cells.shape}{cure}")
    return _core.Puzzle.from_cells(rules, as_bytes(cells, "the board"), cells.shape[1])
