"""What users are promised of the package.

The records hold what a release gave. A failure here is a broken promise.
"""

import base64
import copy
import json
import pickle
import warnings
from pathlib import Path

import lightsout
import networkx
import numpy as np
import pytest

RECORDS = Path(__file__).parents[2] / "tests/promised"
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


def record(name: str) -> list[dict[str, object]]:
    lines = (RECORDS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


CALLS, PICKLES = record("python"), record("pickles")


def test_the_records_are_whole() -> None:
    assert (len(CALLS), len(PICKLES)) == (50, 11)


@pytest.mark.parametrize("stored", PICKLES, ids=range(len(PICKLES)))
def test_a_stored_pickle_opens_whole(stored: dict[str, str]) -> None:
    opened, made = (
        pickle.loads(base64.b64decode(stored["pickle"])),
        eval(stored["expression"], NAMES),
    )
    assert (opened, repr(opened)) == (made, repr(made))


@pytest.mark.parametrize("call", CALLS, ids=range(len(CALLS)))
def test_a_recorded_call_gives_what_it_gave(call: dict[str, object]) -> None:
    expression = str(call["expression"])
    assert {"expression": expression, **outcome(expression)} == call
