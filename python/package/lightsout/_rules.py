"""Rules as keyword arguments, to and from the command's options.

Only the library says what a rule means. This file just spells its value.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypedDict, cast

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._values import HOLE, Place, as_bytes, numeric, pair

#: The size of each game that `game=` can name.
GAMES: Mapping[str, tuple[int, int]] = MappingProxyType(dict(_core.games()))


class Rules(TypedDict, total=False):
    """The keyword arguments that set rules. What is left out, or None, is as in the classic game.

    game: one of `GAMES`. Any other rule wins over it.
    shape: "flat", "cylinder", "mobius", "torus", "klein", "projective", "hex" or "cube".
    wrap: the same as shape="torus".
    pattern: "plus", "x", "square", "row-col", "knight", "merlin", or a mask of 0 and 1.
    states: from 2 to 64.
    symbols: how text writes each state.
    goal: "off", "on", "same", a state, or a board of states.
    only: "lit", "dark", "lit,dark" or "dark,lit": what a button's light must be for it to work.
    forbid: the places of broken buttons.
    open: in a graph, a button changes its own light only if it has a loop.
    lights: a graph's starting states.
    """

    game: str | None
    shape: str | None
    wrap: bool | None
    pattern: str | ArrayLike | None
    states: int | None
    symbols: str | Sequence[str] | None
    goal: str | ArrayLike | None
    only: str | Sequence[str] | None
    forbid: Iterable[Place] | None
    open: bool | None
    lights: str | ArrayLike | None


CLASSIC = _core.Rules([])


def _rows(value: object, name: str) -> list[list[int | None]]:
    """They may differ in length, as a hexagon's do."""
    is_nested = isinstance(value, list | tuple) and all(map(np.ndim, value))
    rows = cast(Iterable[object], value) if is_nested else np.atleast_2d(numeric(value, name))
    states = (np.frombuffer(as_bytes(numeric(row, name), name), np.int8) for row in rows)
    return [[None if state == HOLE else int(state) for state in row] for row in states]


def _spellings(name: str, value: object) -> list[str]:
    """A value for each time that the option is given."""
    if name in ("wrap", "open"):
        if value not in (True, False):
            raise ValueError(f"{name} must be True or False")
        return [""] if value else []
    if name == "forbid":
        places = value if isinstance(value, Iterable) else [value]
        pairs = (pair(place, "a place in forbid") for place in places)
        return [f"{row + 1},{col + 1}" for row, col in pairs]
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [str(value)]
    if name == "goal":
        return [json.dumps(_rows(value, name))]
    if name == "pattern":
        return ["/".join("".join(map(str, row)) for row in _rows(value, name))]
    items = list(map(str, _rows(value, name)[0] if name == "lights" else value))
    if any("," in item for item in items):
        raise ValueError(f"the items of {name} cannot have commas in them")
    return [",".join(items)]


def compiled(rules: Mapping[str, object]) -> _core.Rules:
    if not rules:
        return CLASSIC
    given = ((name, value) for name, value in rules.items() if value is not None)
    return _core.Rules([(name, text) for name, value in given for text in _spellings(name, value)])


def from_options(options: Iterable[tuple[str, str]]) -> Rules:
    """The keyword arguments for the command's options, such as ("states", "3")."""
    rules: dict[str, Any] = {}
    for name, value in options:
        if name == "forbid":
            rules.setdefault(name, []).append(tuple(int(at) - 1 for at in value.split(",")))
        else:
            rules[name] = int(value) if name == "states" else value
    return cast(Rules, rules)
