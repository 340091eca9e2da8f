"""Boards, in every form that the functions take."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._arguments import Cell, Moves, Source, Square
from ._drawing import Drawable
from ._tour import Tour


@dataclass(frozen=True)
class Puzzle(Drawable):
    """A board with its holes, pinned steps and rules. `str()` of it is a board file."""

    shape: tuple[int, int]
    holes: list[Cell]
    moves: str
    pins: dict[int, Cell]
    """The cell of each pinned step, counted from 1."""
    closed: bool
    solution: Tour | None = field(default=None, repr=False, compare=False)
    """The only solution, if `generate` made the puzzle."""

    @property
    def board(self) -> NDArray[np.int32]:
        """The pinned steps, with 0 for a cell to visit and -1 for a hole."""
        board = np.zeros(self.shape, np.int32)
        for hole in self.holes:
            board[hole] = -1
        for step, cell in self.pins.items():
            board[cell] = step
        return board

    def __str__(self) -> str:
        return problem(self).text()

    def _draw(self, format: str) -> bytes:
        return problem(self).draw(format)

    def _area(self) -> int:
        return self.shape[0] * self.shape[1]


Board: TypeAlias = int | tuple[int, int] | Source | Puzzle | Sequence[Sequence[int | None]] | NDArray[Any]
"""A side, (rows, cols), "6x8", a board file's name or text, a `Puzzle`, or rows of numbers in which
0 is a cell to visit, -1 or None is a hole, and any other number pins that step."""


def puzzle_of(problem: _native.Problem, solution: Tour | None = None) -> Puzzle:
    shape, holes, moves, pins, closed, _ = problem.describe()
    return Puzzle(shape, holes, moves, dict(pins), closed, solution)


def table_of(rows: Any, name: str) -> NDArray[np.int64]:
    """Rows of whole numbers as an array, with -1 for None and for what is masked."""
    if not isinstance(rows, np.ndarray):
        try:
            rows = [[-1 if value is None else value for value in row] for row in rows]
        except TypeError:
            raise TypeError(f"{name} must be rows of integers, not {rows!r:.60}") from None
        require_rectangle(rows, name)
        rows = np.array(rows)
    if rows.dtype.kind not in "iu" or rows.ndim != 2:
        raise TypeError(f"{name} must be rows of integers, not {rows.ndim} dimensions of {rows.dtype}")
    return np.ascontiguousarray(np.ma.filled(rows.astype(np.int64), -1))


def require_rectangle(rows: Sequence[Sequence[Any]], name: str) -> None:
    if len(rows) == 0 or len(rows[0]) == 0:
        raise ValueError(f"{name} has no cells")
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {index} of {name} has {len(row)} values, but row 0 has {len(rows[0])}")


def _size(board: Any) -> str | None:
    if isinstance(board, str):
        is_size = re.fullmatch(r"\s*-?\d+\s*([xX×]\s*-?\d+\s*)?", board)
        is_word = re.fullmatch(r"[A-Za-z]*[A-RT-WYZa-rt-wyz][A-Za-z]*", board) and not os.path.isfile(board)
        return board if is_size or is_word else None
    if isinstance(board, (int, np.integer)) and not isinstance(board, bool):
        return str(board)
    if isinstance(board, (tuple, list)) and len(board) == 2 and all(np.isscalar(side) for side in board):
        return _arguments.joined("board", board, "x")
    return None


def setup(
    board: Board, holes: Iterable[Square] | None = None, marks: _native._Marks = ("", "", None, None)
) -> tuple[_native.Setup, list[tuple[int, Square]]]:
    """The board, and the pins that are still to be put on it."""
    names = [_arguments.joined("a hole", hole, ",") for hole in ([] if holes is None else holes)]
    if (size := _size(board)) is not None:
        return _native.Setup(size, names), []
    if names:
        raise ValueError("holes go with a board's size; a board file or array marks its own")
    if isinstance(board, Puzzle):
        rules = board.moves, board.closed
        return setup(board.shape, board.holes)[0].ruled(*rules), list(board.pins.items())
    if isinstance(board, (str, bytes, os.PathLike)):
        read, notes = _native.Setup.read(_arguments.content(board), marks)
        _arguments.report(notes)
        return read, []
    steps = table_of(board, "a board")
    if (steps < -1).any():
        raise ValueError(f"a board holds steps, 0 or -1, not {steps.min()}")
    pins: list[tuple[int, Square]] = [(int(steps[r, c]), (r, c)) for r, c in np.argwhere(steps > 0)]
    return setup((steps.shape[0], steps.shape[1]), [(r, c) for r, c in np.argwhere(steps < 0)])[0], pins


def problem(
    board: Board,
    moves: Moves | None = None,
    start: Square | None = None,
    end: Square | None = None,
    closed: bool = False,
    undirected: bool = False,
    pins: Mapping[int, Square] | None = None,
    holes: Iterable[Square] | None = None,
    marks: _native._Marks = ("", "", None, None),
) -> _native.Problem:
    bare, own_pins = setup(board, holes, marks)
    all_pins = own_pins + _arguments.pin_items(pins)
    return bare.build(_arguments.rules(moves, start, end, closed, undirected, all_pins))


def read_board(
    source: Source,
    *,
    moves: Moves | None = None,
    open: str = "",
    hole: str = "",
    header: str | None = None,
    index: bool | None = None,
) -> Puzzle:
    """Reads a board file's name or text, for use as any function's board.

    `open` and `hole` are the characters that mean each, `header` is "size", "names" or "none", and
    `index` says whether the first column holds labels. Each is decided from the file if not given.
    The piece is the file's own, else `moves`, else the knight.
    """
    return puzzle_of(problem(_arguments.content(source), moves, marks=(open, hole, header, index)))
