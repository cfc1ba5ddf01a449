"""Mistakes, notes, time limits and Ctrl-C."""

import signal
import sys
import threading
from collections.abc import Callable

import networkx
import numpy as np
import pytest
from lightsout import Level, Puzzle, ReadWarning, analyze, generate, minima, nullity, solve

#: Its nullity is 128, so no search of it ends.
ENDLESS = np.ones((159, 159), bool)

MISTAKES: list[tuple[Callable[[], object], str]] = [
    (lambda: solve([[0, 1], [1]]), "row 1 has 1 cell"),
    (lambda: solve([[0, 1], 1]), "differ in length"),
    (lambda: solve([[0, 0.5]]), r"0.5 at \[0, 1\]"),
    (lambda: solve([[0, float("nan")]]), r"nan at \[0, 1\]"),
    (lambda: solve([[0, float("inf")]]), "inf at"),
    (lambda: solve([[0, -2]]), "-2 at"),
    (lambda: solve(np.array([[0, 255]], np.uint8)), "255 at"),
    (lambda: solve([[0, 256]]), "256 at"),
    (lambda: solve([[0, 10**30]]), "whole numbers"),
    (lambda: solve([[0, 2]]), "2 is not one of the 2 states.*states="),
    (lambda: solve([[1]], wrap="no"), "True or False"),
    (lambda: solve([[1]], symbols=["a,b", "c"]), "commas"),
    (lambda: solve([["W", "B"]]), "whole numbers"),
    (lambda: solve([[1j]]), "whole numbers"),
    (lambda: solve(None), "rows and columns"),
    (lambda: solve([]), "rows and columns"),
    (lambda: solve(np.zeros((0, 5))), r"shape \(0, 5\)"),
    (lambda: solve([1, 0, 1]), "reshape"),
    (lambda: solve(np.broadcast_to(0, (10**6, 10**6))), "too large"),
    (lambda: solve("XO/OX"), "on="),
    (lambda: solve([[1]], on="X"), "for a board that is text"),
    (lambda: solve([[1]], shap="hex"), "`shap` is no rule"),
    (lambda: solve([[1]], states=10**30), "states: "),
    (lambda: solve([[1]], forbid=[(0, 1)]), "broken button 0,1 is off"),
    (lambda: solve([[1]], forbid=(0, 0)), "pair"),
    (lambda: solve([[1]], goal=[[1, 1]]), "the goal is 1x2"),
    (lambda: solve([[1]], engine="fast"), "engine must be"),
    (lambda: solve([[1]], sat={"card": "abacus"}), "totalizer"),
    (lambda: solve([[1]], time_limit=-1), "time_limit"),
    (lambda: solve([[1]], time_limit=float("nan")), "time_limit"),
    (lambda: solve(Puzzle([[1]]), states=3), "has its rules already"),
    (lambda: minima([[0, 1]]), r"\(n, rows, cols\)"),
    (lambda: minima(np.zeros((0, 5, 5))), r"\(0, 5, 5\)"),
    (lambda: minima([[[0]], [[2]], [[3]]]), "board 1: 2 is not one"),
    (lambda: Puzzle([[1]]).press(0, 1), "no working button at 0,1"),
    (lambda: Puzzle([[1]]).press(-1, 0), "row must be"),
    (lambda: Puzzle([[0]], only="lit").press(0, 0), "0,0 does not work now"),
    (lambda: Puzzle(np.zeros((200, 200))).matrix(), "too large"),
    (lambda: Puzzle.from_matrix([[1, 0]], [1, 0]), "needs 2 rows"),
    (lambda: Puzzle.from_matrix([[0.5]], [1]), "whole numbers"),
    (lambda: Puzzle.from_graph(networkx.DiGraph([(0, 1)])), "directed"),
    (lambda: Puzzle.from_graph(np.eye(3)), "list of pairs"),
    (lambda: generate(10**9), "too large"),
    (lambda: generate(10**30), "size"),
    (lambda: generate(), "give a size"),
    (lambda: generate(5, par=16), "more than 15 presses"),
    (lambda: generate(5, par=(4, 2)), "lowest"),
    (lambda: generate(5, count=10**9), "impossible|too many"),
    (lambda: generate(5, seed=-1), "seed"),
    (lambda: analyze(0), "size"),
    (lambda: nullity(5, 2.5), "size"),
    (lambda: Level.from_json("[[1]]"), "no level"),
]


@pytest.mark.parametrize(("call", "message"), MISTAKES)
def test_a_mistake_is_a_value_error(call: Callable[[], object], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        call()


def test_a_note_is_a_warning_at_the_callers_line() -> None:
    for read in (solve, Puzzle):
        with pytest.warns(ReadWarning, match='2x2 board; left out line 1, "Level 3"') as caught:
            read("Level 3\nWB\nBW")
        assert caught[0].filename == __file__


def test_text_takes_the_options_for_reading() -> None:
    assert Puzzle("XOOOXO", on="X", size=(2, 3)) == Puzzle([[1, 0, 0], [0, 1, 0]])
    assert Puzzle("(0, 1)", from_="cells", size=2) == Puzzle([[0, 1], [0, 0]])


def test_running_out_of_time_is_never_a_guess() -> None:
    assert solve(ENDLESS, time_limit=0.05).status == "stopped"
    with pytest.raises(TimeoutError, match="board 0"):
        minima([ENDLESS], time_limit=0.05)
    with pytest.warns(RuntimeWarning, match="more solutions"):
        assert len(Puzzle(np.ones((5, 5))).solutions(most=3)) == 3


@pytest.mark.parametrize("search", [solve, lambda board, **limit: minima([board] * 9, **limit)])
def test_another_thread_runs_during_a_search_and_ctrl_c_stops_it(
    search: Callable[..., object],
) -> None:
    main = threading.get_ident()

    def interrupt_the_search() -> None:
        while not sys._current_frames()[main].f_code.co_filename.endswith(
            ("_solve.py", "_labels.py")
        ):
            pass
        signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, interrupt_the_search).start()
    with pytest.raises(KeyboardInterrupt):
        search(ENDLESS, time_limit=None)
    signal.signal(signal.SIGINT, previous)
