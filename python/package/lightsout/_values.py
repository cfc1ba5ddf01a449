"""Checks the numbers and arrays that a caller passes.

No value is rounded, wrapped or cut to fit. What is no state is refused, with its index.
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


def _plain(values: Any, hole: float) -> Any:  # noqa: ANN401 (it takes whatever a caller passes)
    """With `hole` for each None, each NA of pandas and each masked cell, at any depth."""
    if values is None or type(values).__name__ == "NAType":
        return hole
    if isinstance(values, list | tuple):
        is_plain = set(map(type, values)) <= {int, bool, float}
        return values if is_plain else [_plain(item, hole) for item in values]
    # Only a masked array has this, and asking for it spares importing numpy.ma.
    if hasattr(values, "harden_mask"):
        if values.dtype.kind not in "biuf":
            return _plain(values.tolist(), hole)
        wide = values.data.astype(np.result_type(values.dtype, np.min_scalar_type(hole)))
        return np.where(values.mask, hole, wide)
    if hasattr(values, "__array__"):
        # pandas would turn its NA into NaN.
        kinds = np.atleast_1d(np.array(getattr(values, "dtypes", ()), object))
        array = np.asarray(values, object if any(hasattr(it, "na_value") for it in kinds) else None)
        return _plain(array.tolist(), hole) if array.dtype.kind == "O" else array
    return values


def numeric(values: object, name: str, hole: float = HOLE) -> NDArray[Any]:
    """As an array of booleans, integers or floats, in which None or a mask has become a `hole`."""
    if type(values) is not np.ndarray or values.dtype.kind == "O":
        if hasattr(type(values), "adjacency"):
            raise ValueError(f"{name} is a graph; make a puzzle of it with Puzzle.from_graph")
        if hasattr(values, "tocoo"):
            raise ValueError(f"{name} is a sparse matrix; use its toarray(), or Puzzle.from_matrix")
    try:
        array = np.asarray(_plain(values, hole))
    except (ValueError, RecursionError):
        raise ValueError(f"the rows of {name} differ in length") from None
    if array.size > MAX_CELLS:
        raise ValueError(f"{name} is too large: the limit is {MAX_CELLS} cells")
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be an array of whole numbers, not {values!r:.40}")
    return array


def integers(values: object, name: str) -> Integers:
    """An array in which there can be no hole."""
    array = numeric(values, name, hole=np.nan)
    if (
        array.dtype.kind in "uf"
        and not ((np.abs(array.astype(float)) < 2.0**63) & (array == np.rint(array))).all()
    ):
        raise ValueError(f"{name} must hold whole numbers; write 0 for None or a masked cell")
    return array.astype(np.int64)


def as_bytes(array: NDArray[Any], name: str) -> bytes:
    """A byte for each state, in reading order, and 255 for a hole."""
    if array.size > 256:
        is_within = array.dtype.kind == "b" or (array.min() >= HOLE and array.max() < MAX_STATES)
    else:
        # On a small array, argmin is several times faster than min. NaN fails both comparisons.
        is_within = not array.size or (
            array.item(array.argmin()) >= HOLE and array.item(array.argmax()) < MAX_STATES
        )
    if not is_within:
        _refuse(array, ~((array >= HOLE) & (array < MAX_STATES)), name)
    states = array if array.itemsize == 1 else array.astype(np.int8)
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
