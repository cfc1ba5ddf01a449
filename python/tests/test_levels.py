"""A level is the same in the command, in JavaScript and in Python."""

import json
import subprocess
from typing import Any

import pytest
from conftest import ROOT, Command
from lightsout import GAMES, Level, Puzzle, generate, solve


def in_javascript(expression: str) -> Any:  # noqa: ANN401
    """Evaluates it with the module that `web/build` made."""
    module = (ROOT / "web/dist/lightsout.js").as_uri()
    script = f"import * as lightsout from '{module}'; console.log(JSON.stringify({expression}))"
    return json.loads(subprocess.check_output(["node", "--input-type=module", "--eval", script]))


@pytest.mark.parametrize("game", GAMES)
def test_all_three_make_the_same_levels_and_read_each_others(command: Command, game: str) -> None:
    levels = generate(game=game, par=3, count=2, seed=11)
    printed = command(f"generate --game {game} --presses 3 --count 2 --seed 11")
    assert [json.loads(level.to_json()) for level in levels] == printed
    rows, cols = GAMES[game]
    made, solved = in_javascript(
        f"[lightsout.generate({{rows: {rows}, cols: {cols}}}, {{game: '{game}'}},"
        f" {{par: 3, count: 2, seed: 11}}), lightsout.solve({levels[0].to_json()}).moves]"
    )
    assert [Level.from_json(json.dumps(level)) for level in made] == levels
    assert solved == printed[0]["moves"]
    assert solve(levels[0].board, **levels[0].rules).moves == levels[0].moves


def test_a_range_of_pars_on_named_buttons(command: Command) -> None:
    like = Puzzle.from_graph([("a", "b"), ("b", "c"), ("c", "d")])
    printed = command("generate --like - --presses 1..3 --seed 2", like.to_json())
    for par in (range(1, 4), (1, 3)):
        assert [json.loads(each.to_json()) for each in generate(like, par=par, seed=2)] == printed


def test_a_pack_that_counts_from_zero_is_read_as_the_same_levels(command: Command) -> None:
    [line] = command("generate --size 4 --presses 3 --seed 5 --base 0 --forbid 0,1")
    assert [Level.from_json(json.dumps(line))] == generate(4, par=3, seed=5, forbid=[(0, 1)])


def test_without_a_seed_levels_differ_and_each_tells_its_own() -> None:
    [first] = generate(9)
    assert generate(9) + generate(9) != [first, first]
    assert generate(9, seed=first.seed) == [first]


def test_a_list_of_pars_and_one_solution_are_as_in_the_command(command: Command) -> None:
    levels = generate(4, pars=[4, 2], count=3, seed=5, one_solution=True)
    printed = command("generate --size 4 --presses 4,2 --count 3 --seed 5 --one-solution")
    assert [json.loads(level.to_json()) for level in levels] == printed
    assert all(len(level.puzzle.solutions()) == 1 for level in levels)
