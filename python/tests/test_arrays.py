"""Whatever holds a board, it is read as that board."""

from typing import Any

import lightsout
import networkx
import numpy as np
import pandas
import pytest
import scipy.sparse
from lightsout import Puzzle

DTYPES = [bool, np.int8, np.uint8, ">i2", np.uint32, np.uint64, np.float16, float, object]


@pytest.mark.parametrize("seed", range(200))
def test_dtypes_layouts_masks_and_containers_give_the_same_board(seed: int) -> None:
    random = np.random.default_rng(seed)
    states = random.integers(2, size=random.integers(1, 5, 2))
    holes = random.random(states.shape) < 0.3 * (seed % 2)
    holes[0, 0] = False
    expected = np.where(holes, -1, states)
    array = states.astype(DTYPES[seed % len(DTYPES)])
    layouts = (array, np.asfortranarray(array), np.repeat(array[::-1], 2, axis=1)[::-1, ::2])
    board: Any = layouts[random.integers(3)]
    if seed % 2:
        board = np.ma.masked_array(board, holes)
    spellings = [board, list(board), tuple(board), [list(row) for row in board], board.tolist()]
    spellings.append(pandas.DataFrame(expected))
    fewest = lightsout.minima([expected]).tolist()
    for spelling in spellings:
        assert Puzzle(spelling).cells.tolist() == expected.tolist()
        assert lightsout.minima([spelling, spelling]).tolist() == 2 * fewest
        assert lightsout.minima([spelling, np.ones((5, 5))]).tolist() == [*fewest, 15]


def test_minima_takes_a_pandas_column_of_any_sizes() -> None:
    column = pandas.Series([np.ones((3, 3)), [[1, 0]], np.ones((3, 3))], index=[7, 8, 9])
    assert lightsout.minima(column).tolist() == [5, -1, 5]
    assert lightsout.minima(column[[7, 9]]).tolist() == [5, 5]
    with pytest.raises(ValueError, match="board 2: 3 is not"):
        lightsout.minima([[[1]], [[1, 1]], [[3, 1]]])


def test_what_is_no_board_is_refused_with_the_cure() -> None:
    with pytest.raises(ValueError, match="from_graph"):
        lightsout.solve(networkx.grid_2d_graph(2, 2))
    with pytest.raises(ValueError, match="write 0 for None"):
        Puzzle.from_matrix([[1, None], [0, 1]], [1, 1])
    with pytest.raises(ValueError, match="toarray"):
        lightsout.solve(scipy.sparse.identity(2))


def test_a_dict_of_lists_is_a_graph() -> None:
    neighbours = {(0, 1): [(2, 3)], (2, 3): [(0, 1), "c"], "c": [(2, 3)], "alone": []}
    assert Puzzle.from_graph(neighbours) == Puzzle.from_graph(networkx.Graph(neighbours))


@pytest.mark.parametrize("kind", [networkx.Graph, networkx.MultiGraph])
def test_every_view_of_a_graph_is_that_graph_or_is_refused(kind: type) -> None:
    graph = kind(networkx.petersen_graph())
    networkx.set_edge_attributes(graph, 7, "weight")
    whole = [
        graph.adj,
        graph.edges,
        graph.edges(),
        graph.edges(data=True),
        graph.edges(None, "weight"),
    ]
    whole += [dict(graph.adjacency()), graph.subgraph(graph), networkx.to_dict_of_lists(graph)]
    whole += [networkx.to_dict_of_dicts(graph), graph.edges.data(), graph.subgraph(graph).adj]
    assert [lightsout.solve(Puzzle.from_graph(view)).presses for view in whole] == [3] * len(whole)
    for view in (graph.nodes, graph.nodes.data(), graph.degree, graph[0], dict(graph.edges)):
        with pytest.raises(ValueError, match="give"):
            Puzzle.from_graph(view)


@pytest.mark.parametrize("kind", [networkx.DiGraph, networkx.MultiDiGraph])
def test_no_view_of_a_directed_graph_is_made_symmetric(kind: type) -> None:
    graph = kind([(0, 1), (1, 2)])
    views = [graph, graph.adj, graph.pred, graph.edges, graph.in_edges, graph.edges(data=True)]
    views += [networkx.to_dict_of_lists(graph), networkx.to_dict_of_dicts(graph), graph.reverse()]
    for view in views:
        with pytest.raises(ValueError, match="directed"):
            Puzzle.from_graph(view)


def test_many_boards_may_be_whatever_one_may() -> None:
    boards = ["WW/WB", ["WW", "WB"], Puzzle("WW/WW", goal="on"), [[1, 1], [1, 1]]]
    assert lightsout.minima(boards).tolist() == [1, 1, 0, 4]
    assert lightsout.minima(iter(["XO/OO"]), off="X").tolist() == [1]
    assert lightsout.solve_many(boards) == lightsout.solve_many(
        [[[1, 1], [1, 0]], [[1, 1], [1, 0]], [[0, 0], [0, 0]], [[1, 1], [1, 1]]]
    )
    path = Puzzle.from_graph(["ab", "bc"])
    assert lightsout.solve_many([path]).counts.tolist() == [[0, 1, 0]]
    with pytest.raises(ValueError, match="board 1 is not of the size"):
        lightsout.solve_many([path, "WW"])
    with pytest.raises(ValueError, match="`colour` is no rule"):
        lightsout.solve(path, colour="red")


def test_a_missing_value_of_pandas_is_a_hole() -> None:
    rows = [[1, pandas.NA], [1, 1]]
    for board in (rows, pandas.DataFrame(rows), pandas.DataFrame(rows, dtype="Int8")):
        assert Puzzle(board) == Puzzle("W_/WW")


def test_a_sparse_matrix_stays_sparse_and_costs_may_be_large() -> None:
    size = 200_000
    puzzle = Puzzle.from_matrix(scipy.sparse.identity(size), np.ones(size))
    assert lightsout.solve(puzzle).presses == size
    twice = scipy.sparse.coo_matrix(([1, 1, 2], ([0, 0, 1], [0, 0, 1])))
    assert Puzzle.from_matrix(twice, [1, 1], states=3).matrix().tolist() == [[2, 0], [0, 2]]
    assert lightsout.solve(Puzzle.from_matrix([[1]], [1], costs=[2**32 - 1])).cost == 2**32 - 1
