"""Plays a board to the end, asking one long-lived `lightsout` for each hint."""

import json
import subprocess

COMMAND = ["lightsout", "--batch", "--format", "json"]


def hint(solver: subprocess.Popen[str], board: list[list[int]]) -> tuple[int, int] | None:
    """The next press as (row, column) from 1, or None if there is none."""
    assert solver.stdin and solver.stdout
    print(json.dumps(board), file=solver.stdin, flush=True)
    moves = json.loads(solver.stdout.readline()).get("moves")
    return (moves[0][0], moves[0][1]) if moves else None


def press(board: list[list[int]], row: int, col: int) -> None:
    for r, cells in enumerate(board, 1):
        for c in range(1, len(cells) + 1):
            cells[c - 1] ^= abs(r - row) + abs(c - col) <= 1


board = [[1, 0, 1], [0, 0, 0], [1, 0, 1]]
with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as solver:
    while move := hint(solver, board):
        press(board, *move)
        print(move, board)
