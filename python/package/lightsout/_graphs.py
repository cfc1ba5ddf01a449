"""The vertices and edges of a networkx graph or a view of one, a list of edges, or a dict.

A graph whose edges have a direction is refused, and is never made symmetric.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any, Protocol

DIRECTED = "the graph is directed; give its matrix to Puzzle.from_matrix"
UNKNOWN = "give a networkx graph, its edges, a list of pairs, or a dict of neighbours"


class Graph(Protocol):
    """What is needed of a graph. One from networkx has it."""

    @property
    def nodes(self) -> Iterable[Hashable]: ...
    @property
    def edges(self) -> Iterable[tuple[Hashable, ...]]: ...


def _from_neighbours(lists: Mapping[Any, Any]) -> list[tuple[Hashable, Hashable]]:
    """An edge between two keys must be listed at both of them."""
    if any(
        isinstance(others, str) or not isinstance(others, Iterable) for others in lists.values()
    ):
        raise ValueError("in a dict, give each vertex a list of its neighbours")
    pairs = [(vertex, other) for vertex, others in lists.items() for other in others]
    listed = set(pairs)
    for vertex, other in pairs:
        if other not in lists and isinstance(lists[vertex], Mapping):
            raise ValueError(f"{other!r} may be an attribute of {vertex!r}; {UNKNOWN}")
        if other in lists and (other, vertex) not in listed:
            cure = "list each edge at both ends, or give a directed graph to Puzzle.from_matrix"
            raise ValueError(f"{vertex!r} has the neighbour {other!r}, but not the reverse; {cure}")
    return pairs


def _nodes_and_pairs(G: Any) -> tuple[Iterable[Hashable], Iterable[Any]]:  # noqa: ANN401
    view = type(G).__name__ if type(G).__module__.startswith("networkx") else ""
    if getattr(G, "is_directed", bool)() or view.startswith(("In", "Out")):
        raise ValueError(DIRECTED)
    if "Edge" in view:
        # A view yields its edges with their keys or their data.
        return (), (edge[:2] for edge in G)
    if "Node" in view or "Degree" in view or "Atlas" in view:
        raise ValueError(f"this view has no edges; {UNKNOWN}")
    if isinstance(G, Mapping) and not isinstance(G, Set):
        return G, _from_neighbours(G)
    edges = getattr(G, "edges", G)
    # Called, the edges of a multigraph leave out their keys.
    return getattr(G, "nodes", ()), edges() if callable(edges) else edges


def vertices_and_edges(G: object) -> tuple[list[Hashable], list[tuple[int, int]]]:
    """The vertices in order, and each edge as two of their indices."""
    nodes, pairs = _nodes_and_pairs(G)
    vertices = {vertex: at for at, vertex in enumerate(nodes)}

    def index(vertex: Hashable) -> int:
        return vertices.setdefault(vertex, len(vertices))

    try:
        edges = [(index(a), index(b)) for a, b in pairs]
    except (TypeError, ValueError):
        raise ValueError(UNKNOWN) from None
    return list(vertices), edges
