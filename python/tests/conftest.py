"""The real `lightsout` command, which the package must agree with."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).parents[2]

Command = Callable[..., list[Any]]


@pytest.fixture
def command() -> Command:
    """Runs the binary of `cargo build` with `--format json`, and gives each line's object."""

    def run(arguments: str, text: str = "") -> list[Any]:
        words = [str(ROOT / "target/debug/lightsout"), *arguments.split(), "--format", "json"]
        done = subprocess.run(words, input=text, capture_output=True, text=True, cwd=ROOT)
        assert done.returncode in (0, 1), done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
