"""What release 0.3.0 promised of the package.

Invariant: the record was made by that release's own build, and is never made again.
"""

import copy
import json
import pickle
import warnings
from pathlib import Path

import lightsout
import networkx
import numpy as np
import pytest

RECORD = Path(__file__).parents[2] / "tests/release/0.3.0-python.jsonl"
NAMES = {"copy": copy, "lightsout": lightsout, "networkx": networkx, "np": np, "pickle": pickle}


def outcome(expression: str) -> dict[str, object]:
    """Its value as Python shows it, or the kind of its error, and the kinds of its warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = {"value": repr(eval(expression, NAMES))}
        except (TypeError, ValueError) as error:
            result = {"raises": type(error).__name__}
    return {**result, "warnings": [warning.category.__name__ for warning in caught]}


CALLS = [json.loads(line) for line in RECORD.read_text(encoding="utf-8").splitlines()]


def test_the_record_is_whole() -> None:
    assert len(CALLS) == 93


@pytest.mark.parametrize("call", CALLS, ids=range(len(CALLS)))
def test_a_recorded_call_gives_what_it_gave(call: dict[str, object]) -> None:
    expression = str(call["expression"])
    assert {"expression": expression, **outcome(expression)} == call
