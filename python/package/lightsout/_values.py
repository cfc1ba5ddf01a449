"""Checks the numbers and arrays that a caller passes.

Invariant: no value is rounded, wrapped or cut to fit. What is no state is refused, with its index.
"""

from __future__ import annotations

import numbers
from typing import Any

import numpy as np
from numpy.typing import NDArray

Place = tuple[int, int]
Integers = NDArray[np.int64]

HOLE = -1
MAX_STATES = 64
MAX_CELLS = 1 << 30


def whole(value: object, name: str, least: int = 0, most: int = MAX_CELLS) -> int:
    if isinstance(value, numbers.Integral) and least <= int(value) <= most:
        return int(value)
    raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r:.40}")


def pair(value: object, name: str, least: int = 0) -> tuple[int, int]:
    if not isinstance(value, tuple | list | np.ndarray) or len(value) != 2:
        raise ValueError(f"{name} must be a pair of whole numbers, not {value!r:.40}")
    first, second = (whole(part, f"each part of {name}", least) for part in value)
    return first, second


def size_of(size: object) -> tuple[int, int]:
    return pair((size, size) if isinstance(size, numbers.Number) else size, "size", least=1)


def numeric(values: object, name: str) -> NDArray[Any]:
    """As an array of booleans, integers or floats, in which None or a mask has become a hole."""
    if hasattr(values, "mask") and isinstance(values, np.ma.MaskedArray):
        values = values.tolist()
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} differ in length") from None
    if array.size > MAX_CELLS:
        raise ValueError(f"{name} is too large: the limit is {MAX_CELLS} cells")
    if array.dtype.kind == "O":
        array = np.array(np.where(np.equal(array, np.array(None)), HOLE, array).tolist())
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be an array of whole numbers, not {values!r:.40}")
    return array


def as_bytes(array: NDArray[Any], name: str) -> bytes:
    """A byte for each state, in reading order, and 255 for a hole."""
    # On a small array, argmin is several times faster than min. NaN fails both comparisons.
    if array.size and not (
        array.item(array.argmin()) >= HOLE and array.item(array.argmax()) < MAX_STATES
    ):
        _refuse(array, ~((array >= HOLE) & (array < MAX_STATES)), name)
    states = array.astype(np.int8, copy=False)
    if array.dtype.kind == "f" and (states != array).any():
        _refuse(array, states != array, name)
    return states.tobytes()


def _refuse(array: NDArray[Any], is_wrong: NDArray[np.bool_], name: str) -> None:
    index = np.unravel_index(is_wrong.argmax(), array.shape)
    raise ValueError(
        f"{name} has {array[index]} at {[int(at) for at in index]}, which is no state; "
        f"use a whole number from 0, or {HOLE} for a hole"
    )


def from_bytes(rows: list[bytes], width: int) -> Integers:
    """Wide integers, so that a caller's sums and products do not overflow."""
    return np.frombuffer(b"".join(rows), np.int8).astype(np.int64).reshape(len(rows), width)
