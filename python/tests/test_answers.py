"""Answers, checked against the command and against numpy's own arithmetic."""

import itertools
import json
import pickle
from typing import Any
from xml.etree import ElementTree

import lightsout
import networkx
import numpy as np
import pytest
from conftest import ROOT, Command
from lightsout import Puzzle, minima, solve

RULES: list[tuple[dict[str, Any], str]] = [
    ({}, ""),
    ({"wrap": True, "states": 3}, "--wrap --states 3"),
    (
        {"pattern": [[1, 1, 0], [0, 1, 0], [0, 0, 1]], "goal": "on"},
        "--pattern 110/010/001 --goal on",
    ),
    ({"states": 4, "goal": "same", "forbid": [(0, 1)]}, "--states 4 --goal same --forbid 0,1"),
    ({"only": ("lit", "dark")}, "--only lit,dark"),
]


def as_lists(places: list[tuple[int, int]]) -> list[list[int]]:
    return [list(place) for place in places]


@pytest.mark.parametrize(("rules", "options"), RULES)
def test_random_boards_get_the_commands_answers(
    command: Command, rules: dict[str, Any], options: str
) -> None:
    boards = np.random.default_rng(1).integers(rules.get("states", 2), size=(60, 3, 5))
    text = "\n".join(json.dumps(board.tolist()) for board in boards)
    printed = command(f"--batch --base 0 {options}", text)
    assert minima(boards, **rules).tolist() == [line.get("presses", -1) for line in printed]
    for board, line in zip(boards, printed, strict=True):
        answer = solve(board, **rules)
        assert (answer.status, as_lists(answer.moves)) == (line["status"], line.get("moves", []))
        assert as_lists(answer.fixes) == line.get("one_cell_fixes", [])


@pytest.mark.filterwarnings("ignore::lightsout.ReadWarning")
def test_sample_files_get_the_commands_answers_and_survive_pickling(command: Command) -> None:
    # Graphs need from_=, and a picture needs a second file.
    files = [*ROOT.glob("boards/*.t[ox]*"), *ROOT.glob("boards/*.json")]
    assert len(files) > 30
    for file in (file for file in files if file.name != "picture.txt"):
        [line] = command(f"--base 0 boards/{file.name}")
        puzzle = Puzzle(file.read_text())
        answer = solve(pickle.loads(pickle.dumps(puzzle)))
        assert (answer.names or as_lists(answer.moves)) == line.get("moves", []), file
        if "buttons" not in puzzle.to_json():
            assert Puzzle(puzzle.cells, **puzzle.rules) == puzzle, file


def test_the_matrix_is_the_grids_adjacency_and_the_kernel_spans_its_null_space() -> None:
    def path(length: int) -> np.ndarray:
        return np.eye(length, k=1) + np.eye(length, k=-1)

    expected = np.eye(6) + np.kron(path(2), np.eye(3)) + np.kron(np.eye(2), path(3))
    for states in (2, 3, 4, 6):
        puzzle = Puzzle(np.zeros((2, 3)), states=states)
        assert (puzzle.matrix() == expected).all()
        kernel = puzzle.kernel()
        presses = itertools.product(range(states), repeat=6)
        quiet = {press for press in presses if not (expected @ press % states).any()}
        sums = itertools.product(range(states), repeat=len(kernel))
        assert {tuple(np.array(times, int) @ kernel % states) for times in sums} == quiet


@pytest.mark.parametrize("states", [2, 3, 4])
def test_any_matrix_agrees_with_brute_force(states: int) -> None:
    random = np.random.default_rng(states)
    presses = np.array(list(itertools.product(range(states), repeat=5)))
    for _ in range(40):
        matrix, lights = random.integers(-3, 4, (4, 5)), random.integers(states, size=4)
        puzzle = Puzzle.from_matrix(matrix, lights, states=states)
        assert (puzzle.matrix() == matrix % states).all()
        wins = presses[~((presses @ matrix.T + lights) % states).any(axis=1)].sum(axis=1)
        answer = solve(puzzle)
        if wins.size:
            assert not ((matrix @ answer.counts + lights) % states).any()
            assert (answer.presses, len(puzzle.solutions())) == (min(wins), sum(wins == min(wins)))
        else:
            weights = np.zeros(4, int)
            weights[[col for _, col in answer.witness]] = answer.witness_weights
            assert not (weights @ matrix % states).any() and weights @ lights % states


def test_costs_choose_the_cheapest() -> None:
    answer = solve(Puzzle.from_matrix([[1, 1, 0], [1, 0, 1]], [1, 1], costs=[5, 1, 2]))
    assert (answer.names, answer.cost) == (["1", "2"], 3)


def test_a_networkx_graph_is_its_adjacency_matrix() -> None:
    graph = networkx.petersen_graph()
    graph.add_node("alone")
    adjacency = networkx.to_numpy_array(graph)
    assert (Puzzle.from_graph(graph).matrix() == adjacency + np.eye(11)).all()
    opened = Puzzle.from_graph(networkx.MultiGraph(graph), open=True, lights=np.arange(11) % 2)
    assert (opened.matrix() == adjacency).all() and (opened.cells == np.arange(11) % 2).all()


def test_every_type_and_layout_gives_the_same_answer() -> None:
    board = lightsout.generate((4, 6), par=7, seed=3)[0].board
    forms = [
        board.astype(kind) for kind in (bool, np.int8, np.uint8, np.uint64, ">i2", float, object)
    ]
    forms += [np.asfortranarray(board), board[::-1].copy()[::-1], np.repeat(board, 2, 1)[:, ::2]]
    for form in (*forms, board.tolist(), tuple(board)):
        assert solve(form).moves == solve(board).moves
    for form in forms:
        assert minima(np.broadcast_to(form, (3, 4, 6))).tolist() == [7, 7, 7]


def test_holes_and_hexagons_are_lists_or_arrays() -> None:
    assert Puzzle([[1, None], [0, 1]]) == Puzzle(np.array([[1, -1], [0, 1]])) == Puzzle("W_/BW")
    assert Puzzle(np.ma.masked_equal([[1, 7], [0, 1]], 7)) == Puzzle(["W_", "BW"])
    hexagon = Puzzle([[1, 1], [1, 1, 1], [1, 1]], shape="hex")
    assert solve(hexagon).moves == [(1, 1)]
    assert minima([hexagon.cells], shape="hex").tolist() == [1]


def test_an_answer_keeps_its_board_and_both_draw_themselves() -> None:
    puzzle = Puzzle("WBW/BBB/WBW")
    answer = solve(puzzle)
    picture = answer._repr_svg_()
    puzzle.press(0, 0)
    assert answer._repr_svg_() == picture != puzzle._repr_svg_()
    for drawn in (answer, puzzle):
        assert ElementTree.fromstring(drawn._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("size", "rules", "options"),
    [(5, {}, ""), ((4, 6), {"states": 6}, "--states 6"), (30, {"wrap": True}, "--wrap")],
)
def test_analyze_gives_the_commands_facts(
    command: Command, size: int | tuple[int, int], rules: dict[str, Any], options: str
) -> None:
    facts = lightsout.analyze(size, **rules)
    [line] = command(f"analyze --size {facts.rows}x{facts.cols} {options}")
    for name in ("lights", "buttons", "rank", "nullity"):
        assert getattr(facts, name) == line[name]
    assert facts.solvable_boards == facts.solvable_share * facts.states**facts.lights
    assert facts.solvable_boards * facts.solutions_per_board == facts.states**facts.buttons
    assert len(facts.quiet_patterns) == len(line["quiet_patterns"])


def test_the_histogram_counts_the_minima_of_all_boards() -> None:
    boards = (np.arange(2**16)[:, None] >> np.arange(16) & 1).reshape(-1, 4, 4)
    found = minima(boards)
    assert np.bincount(found[found >= 0]).tolist() == lightsout.analyze(4, histogram=True).histogram
