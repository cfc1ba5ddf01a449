"""Checks that some presses are a shortest solution of a classic Lights Out board.

    lightsout board.txt --format grid > presses.txt
    python examples/verify.py board.txt presses.txt

The exit status is 0 if they win and no solution is shorter, 1 if not, and 2 if it cannot tell.
It shares nothing with the solver, and needs only Python 3.10.

Two solutions of one board differ by a quiet pattern: presses that change nothing. So it finds
every quiet pattern, adds each to the presses, and counts.
"""

import re
import sys
from pathlib import Path

#: It tries 2 ** nullity solutions, at a few million a second.
MAX_NULLITY = 26
#: What `lightsout generate` writes above a board.
HEADING = re.compile(r"# level \d+(, par \d+)?(, seed \d+)?")


def read(path: str, digits: dict[str, str]) -> list[str]:
    """The rows of a file as 0 and 1. Any other line but a level's heading may set other rules."""
    lines = [line.strip() for line in Path(path).read_text("utf-8-sig").splitlines()]
    rows = [line for line in lines if line and not HEADING.fullmatch(line)]
    if len(set(map(len, rows))) != 1 or not set("".join(rows)) <= digits.keys():
        raise ValueError(
            f"{path} must be nothing but rows of one length, made of {' '.join(digits)}"
        )
    return ["".join(digits[cell] for cell in row) for row in rows]


def within_row(presses: int, width: int) -> int:
    """The lights of a row that its own presses change. A row is a number, with a bit a cell."""
    return (presses ^ presses << 1 ^ presses >> 1) & ((1 << width) - 1)


def wins(board: list[int], presses: list[int], width: int) -> bool:
    padded = [0, *presses, 0]
    return all(
        lights == padded[row] ^ within_row(padded[row + 1], width) ^ padded[row + 2]
        for row, lights in enumerate(board)
    )


def chase(first_row: int, height: int, width: int) -> tuple[int, int]:
    """Presses `first_row` on a dark board, and then each cell under a lit one.

    Gives all those presses as one number, and the lights that are left in the last row.
    """
    above, row, presses = 0, first_row, 0
    for _ in range(height):
        presses = presses << width | row
        above, row = row, above ^ within_row(row, width)
    return presses, row


def quiet_basis(height: int, width: int) -> list[int]:
    """Quiet patterns whose sums are all the quiet patterns.

    A quiet pattern is the chase of its own first row, and leaves nothing lit. Chasing is linear,
    so Gaussian elimination on what is left lit finds those first rows.
    """
    by_highest_light: dict[int, tuple[int, int]] = {}
    basis = []
    for col in range(width):
        presses, left = chase(1 << col, height, width)
        while left.bit_length() in by_highest_light:
            other_presses, other_left = by_highest_light[left.bit_length()]
            presses, left = presses ^ other_presses, left ^ other_left
        if left:
            by_highest_light[left.bit_length()] = presses, left
        else:
            basis.append(presses)
    return basis


def verdict(board: list[str], grid: list[str]) -> tuple[int, str]:
    if (len(board), len(board[0])) != (len(grid), len(grid[0])):
        return 2, "the board and the presses differ in size"
    if len(board[0]) > len(board):
        # A chase along the longer side has fewer first rows to try.
        board = ["".join(column) for column in zip(*board, strict=True)]
        grid = ["".join(column) for column in zip(*grid, strict=True)]
    height, width = len(board), len(board[0])
    if not wins([int(row, 2) for row in board], [int(row, 2) for row in grid], width):
        return 1, "the presses do not win"
    basis, solution = quiet_basis(height, width), int("".join(grid), 2)
    count = solution.bit_count()
    if len(basis) > MAX_NULLITY:
        return 2, f"the presses win, but 2^{len(basis)} solutions are too many to try"
    # A Gray code: adding the pattern of each step's lowest set bit visits every sum once.
    for step in range(1, 1 << len(basis)):
        solution ^= basis[(step & -step).bit_length() - 1]
        if solution.bit_count() < count:
            return 1, f"the {count} presses win, but so do {solution.bit_count()}"
    return 0, f"the {count} presses win, and none of the {1 << len(basis)} solutions is shorter"


def main(paths: list[str]) -> int:
    try:
        if len(paths) != 2:
            raise ValueError("usage: verify.py BOARD GRID")
        digits = {"0": "0", "1": "1"}
        board, grid = read(paths[0], {"B": "0", "W": "1"} | digits), read(paths[1], digits)
        status, message = verdict(board, grid)
    except (OSError, ValueError, MemoryError) as error:
        status, message = 2, str(error)
    print(message, file=sys.stderr if status == 2 else sys.stdout)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
