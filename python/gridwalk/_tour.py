"""One tour."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Cell
from ._drawing import Drawable


class Tour(Drawable):
    """A walk that visits every cell of its board once. `len()` of it is the number of cells.

    `path`, `cells` and `board` are each built anew when asked for.
    """

    __slots__ = ("_tour",)

    def __init__(self, tour: _native.Tour) -> None:
        self._tour = tour

    @property
    def path(self) -> list[Cell]:
        """The (row, column) of each step, from the first to the last."""
        return self._tour.path()

    @property
    def cells(self) -> NDArray[np.int32]:
        """`path` as an array with two columns, which is far lighter for a large tour."""
        return self._tour.cells().reshape(-1, 2)

    @property
    def board(self) -> NDArray[np.int32]:
        """The step number of each cell, from 1. A hole has -1."""
        return self._tour.numbers().reshape(self._tour.shape())

    @property
    def shape(self) -> tuple[int, int]:
        """The board's rows and columns."""
        return self._tour.shape()

    @property
    def moves(self) -> str:
        """The piece, such as "knight"."""
        return self._tour.describe()[2]

    @property
    def closed(self) -> bool:
        """Whether the last cell is one move from the first."""
        return self._tour.is_closed()

    def text(self, format: str = "plain") -> str:
        """What the command line prints for "plain", "grid", "cells", "chess", "csv" or "json"."""
        return self._tour.text(format)

    def __len__(self) -> int:
        return len(self._tour)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tour) and self._tour == other._tour

    def __hash__(self) -> int:
        return hash(self._tour.cells().tobytes())

    def __str__(self) -> str:
        return self.text("grid").rstrip("\n")

    def __repr__(self) -> str:
        return f"<{'closed' if self.closed else 'open'} {self.moves} tour of {self.shape[0]}x{self.shape[1]}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.cells, *self._tour.describe())

    def _draw(self, format: str) -> bytes:
        return self._tour.draw(format)

    def _area(self) -> int:
        return self.shape[0] * self.shape[1]


def _restore(cells: NDArray[np.int32], shape: Cell, holes: list[Cell], moves: str) -> Tour:
    """Pickles name this function, so its place and arguments must stay as they are."""
    board = _native.Setup(f"{shape[0]}x{shape[1]}", [f"{row},{col}" for row, col in holes])
    rules: _native._Rules = (moves, None, None, False, False, [])
    tour, _, verdict = _native.check_cells(
        cells.astype(np.int64), board, rules, _native.Limits(None, None, None)
    )
    if tour is None:
        raise ValueError(f"the pickled tour is {verdict}")
    return Tour(tour)
