"""`check` and `solve_many`, against brute force and the command."""

import copy
import itertools
import json
import multiprocessing
import pickle
from typing import Any

import lightsout
import numpy as np
import pytest
from conftest import Command
from numpy.typing import NDArray

CORNERS = [[1, 0, 1], [0, 0, 0], [1, 0, 1]]
PAIRS = [(0, 0), (0, 2), (2, 0), (2, 2)]


def brute_force(board: NDArray[Any], states: int, rules: dict[str, Any]) -> tuple[Any, ...]:
    matrix = lightsout.Puzzle(board, states=states, **rules).matrix()
    cells = board.ravel()
    works = cells >= 0
    for row, col in rules.get("forbid", []):
        works[row * board.shape[1] + col] = False
    # In this order, the first of equally short solutions is the tie rule's.
    ways = np.array([*itertools.product(*(range(states)[::-1] if can else [0] for can in works))])
    ends = ((ways @ matrix.T + cells) % states)[:, cells >= 0]
    goal = rules.get("goal", "off")
    if isinstance(goal, str):
        targets = {"off": [0], "on": [states - 1], "same": range(states)}[goal]
    else:
        targets = [goal.ravel()[cells >= 0]]
    wins = np.concatenate([ways[(ends == target).all(axis=1)] for target in targets])
    if not len(wins):
        return -1, [0] * cells.size, 0, [False] * cells.size
    best = wins[wins.sum(axis=1) == wins.sum(axis=1).min()]
    return best[0].sum(), best[0].tolist(), len(best), best.any(axis=0).tolist()


@pytest.mark.parametrize("seed", range(120))
def test_labels_match_brute_force(seed: int) -> None:
    random = np.random.default_rng(seed)
    states, shape = [(2, (3, 4)), (3, (2, 4)), (4, (2, 3)), (6, (1, 5)), (8, (2, 2))][seed % 5]
    holes = random.random(shape) < 0.2 * (seed % 2)
    holes[0, 0] = False
    picture = np.where(holes, -1, random.integers(states, size=shape))
    rules = {
        "goal": ["off", "on", "same", picture][random.integers(4)],
        "pattern": str(random.choice(["plus", "x", "square", "row-col"])),
        "wrap": bool(random.integers(2)),
        "forbid": [(0, 0)] * (seed % 3 == 0),
    }
    level = lightsout.Puzzle(picture, states=states, **rules)
    presses = random.integers(states, size=(6, picture.size))
    reachable = (presses @ level.matrix().T).reshape(-1, *shape)
    goal = picture if rules["goal"] is picture else (states - 1) * (rules["goal"] == "on")
    boards = np.concatenate([reachable + goal, random.integers(states, size=(4, *shape))])
    boards = np.where(holes, -1, boards % states)
    labels = lightsout.solve_many(boards, states=states, **rules)
    for at, board in enumerate(boards):
        counts, moves = labels.counts[at].ravel(), labels.best_moves[at].ravel()
        found = labels.presses[at], counts.tolist(), labels.shortest[at], moves.tolist()
        assert found == brute_force(board, states, rules)
    assert (lightsout.minima(boards, states=states, **rules) == labels.presses).all()


def test_a_board_too_large_for_a_table_has_labels_too() -> None:
    labels = lightsout.solve_many(np.ones((2, 9, 9), bool))
    solutions = lightsout.Puzzle(np.ones((9, 9))).solutions()
    assert labels.shortest.tolist() == [len(solutions)] * 2
    assert {*map(tuple, np.argwhere(labels.best_moves[1]).tolist())} == {*sum(solutions, [])}


def test_an_order_of_presses_has_minima_but_no_labels() -> None:
    assert lightsout.minima([[[1, 1]]], only="lit").tolist() == [1]
    with pytest.raises(ValueError, match="minima"):
        lightsout.solve_many([[[1, 1]]], only="lit")


def test_moves_may_be_pairs_counts_or_text(command: Command) -> None:
    [own] = command("solve", json.dumps(CORNERS))
    spellings = (PAIRS, iter(PAIRS), np.array(PAIRS), CORNERS, "101/000/101", json.dumps(own))
    checks = [lightsout.check(CORNERS, moves) for moves in spellings]
    with pytest.warns(lightsout.ReadWarning, match="final answer"):
        checks.append(lightsout.check(CORNERS, f"Not (1,1). **Answer:** {PAIRS}"))
    checks.append(lightsout.check(CORNERS, [{"row": row, "col": col} for row, col in PAIRS]))
    assert all(check == checks[0] and check.moves == PAIRS for check in checks)
    assert (checks[0].minimal, checks[0].best, checks[0].final.any()) == (True, 4, False)
    assert lightsout.check("WW/WW", [[1, 0], [0, 0]]).presses == 2
    assert lightsout.check("WW/WW", np.array([[1, 0], [0, 0]])).presses == 1
    assert lightsout.check("WB", []).best is None
    assert lightsout.check("WW/WB", [(0, 0), (0, 0)], only="lit").illegal_move == 2
    assert lightsout.check(lightsout.Puzzle.from_graph(["ab", "bc"]), ["b"]).minimal
    for moves in ("no idea", "Do not press (1,1)", [(3, 0)], [(0, -1)], [1, 2, 3]):
        with pytest.raises(ValueError, match="move|button"):
            lightsout.check(CORNERS, moves)


def test_results_compare_copy_and_pickle() -> None:
    answers = [lightsout.solve(board) for board in (CORNERS, [[1, 0]], [[1, 1]])]
    [level] = lightsout.generate(3, par=2, seed=1)
    others = [lightsout.check(CORNERS, PAIRS), lightsout.solve_many([CORNERS]), level, level.puzzle]
    for value in answers + others:
        assert (
            pickle.loads(pickle.dumps(value)) == copy.copy(value) == copy.deepcopy(value) == value
        )
    assert len({*answers, copy.copy(answers[0])}) == 3
    assert copy.copy(answers[0])._repr_svg_() == answers[0]._repr_svg_()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(lightsout.solve, [CORNERS, [[1, 0]], [[1, 1]]]) == answers


def test_a_list_of_solutions_that_is_cut_by_time_warns() -> None:
    pairs = lightsout.Puzzle.from_graph([(vertex, -vertex) for vertex in range(1, 1001)])
    with pytest.warns(RuntimeWarning, match="more solutions"):
        assert len(pairs.solutions(time_limit=2)) < 100_000
