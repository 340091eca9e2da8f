"""Checking anyone's tour."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _board, _native
from ._arguments import Moves, Source, Square
from ._board import Board
from ._tour import Tour

Claim: TypeAlias = Tour | Source | Sequence[str] | Sequence[Sequence[int | None]] | NDArray[Any]


@dataclass(frozen=True)
class Check:
    """What `check` found. It is true for a tour, and `str()` of it is the command line's verdict."""

    valid: bool
    closed: bool
    magic: str | None
    """"semi-magic" or "magic", if so."""
    error: str | None
    """The first fault."""
    tour: Tour | None

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        words = ["valid", "closed" if self.closed else "open", self.magic]
        return " ".join(filter(None, words)) if self.valid else f"invalid: {self.error}"

    def _repr_svg_(self) -> str | None:
        return self.tour._repr_svg_() if self.tour else None


def _result(tour: _native.Tour | None, magic: str | None, verdict: str) -> Check:
    if tour is None:
        return Check(False, False, None, verdict.removeprefix("invalid: "), None)
    return Check(True, tour.is_closed(), magic, None, Tour(tour))


def check_all(
    tours: Claim,
    *,
    board: Board | None = None,
    moves: Moves | None = None,
    start: Square | None = None,
    end: Square | None = None,
    closed: bool = False,
    open: str = "",
    hole: str = "",
    header: str | None = None,
    index: bool | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
) -> list[Check]:
    """`check` for a file or text that may hold many tours."""
    marks = (open, hole, header, index)
    if isinstance(tours, Tour):
        moves = moves or tours.moves
    setup, pins = (None, []) if board is None else _board.setup(board, marks=marks)
    rules = _arguments.rules(moves, start, end, closed, False, pins)
    limits = _arguments.limits(threads, timeout, max_memory)
    if isinstance(tours, (list, tuple)) and tours and all(isinstance(name, str) for name in tours):
        tours = " ".join(map(str, tours)).encode()
    if isinstance(tours, (str, bytes, os.PathLike)):
        checks, notes = _native.check_text(_arguments.content(tours), marks, setup, rules, limits)
        _arguments.report(notes)
        return [_result(*check) for check in checks]
    table = _board.table_of(tours.board if isinstance(tours, Tour) else tours, "a tour")
    if isinstance(tours, Tour) or not _is_path(tours, table):
        return [_result(*_native.check_numbers(table, setup, rules, limits))]
    if table.min() < 0:
        raise ValueError(f"step {np.argwhere(table < 0)[0][0] + 1} has a negative row or column")
    return [_result(*_native.check_cells(table, setup, rules, limits))]


def _is_path(rows: Any, table: NDArray[np.int64]) -> bool:
    """Pairs are cells, unless they are lists that could only be a numbered board two cells wide."""
    if table.shape[1] != 2:
        return False
    steps = table[table >= 0]
    return isinstance(rows[0], tuple) or len(np.unique(steps)) < len(steps)


def check(
    tour: Claim,
    *,
    board: Board | None = None,
    moves: Moves | None = None,
    start: Square | None = None,
    end: Square | None = None,
    closed: bool = False,
    open: str = "",
    hole: str = "",
    header: str | None = None,
    index: bool | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
) -> Check:
    """Whether this is a tour and, if not, the first thing wrong with it.

    It takes a `Tour`, a list of (row, column) or of square names, rows of step numbers (-1 or None
    for a hole), or a file's name or text. Without `board`, the board is the bounding rectangle.

    >>> print(check([(0, 0), (0, 1), (1, 1), (1, 0)], moves="wazir"))
    valid closed
    """
    checks = check_all(
        tour,
        board=board,
        moves=moves,
        start=start,
        end=end,
        closed=closed,
        open=open,
        hole=hole,
        header=header,
        index=index,
        threads=threads,
        timeout=timeout,
        max_memory=max_memory,
    )
    if len(checks) != 1:
        raise ValueError(f"the input holds {len(checks)} tours; check_all gives a verdict for each")
    return checks[0]
