"""Walks on a grid: knight's tours, tour puzzles and longest increasing paths.

A `board` is a side (8), a shape ((6, 8) or "6x8"), a board file's name or text, a `Puzzle`, or rows of
numbers in which 0 is a cell to visit, -1 or None is a hole, and any other number pins that step.
A square is (row, column) from (0, 0) at the top left, or a chess name ("a1" is the bottom left).

The functions about tours share these keywords:

moves       "knight" (the default), "king", "wazir", "camel", "zebra", "giraffe", (a, b) or "0,3+2,2"
start, end  pin the first step, the last step
closed      the last cell is one move from the first
undirected  a tour and its reverse count as one
pins, holes {step: square}; the squares to leave out of a board given by its size
part        (k, n): only the kth of n disjoint shares, k from 1
threads, timeout, max_memory
            the default is all cores, no limit in seconds, and most of the free memory (bytes, or "8G")

Bad input raises `ValueError` or `TypeError`. Reaching a limit raises `GaveUp`, never `NoTour`.
Long calls release the GIL and answer Ctrl-C. `gridwalk.dask` spreads work over a cluster.
"""

from . import _native
from ._board import Puzzle, read_board
from ._check import Check, check, check_all
from ._climb import Climb, climb
from ._count import StartCounts, count, count_by_start, count_range
from ._errors import GaveUp, NoTour
from ._puzzles import Verdict, generate, solve
from ._tour import Tour
from ._tours import Tours, tour, tour_batches, tours

__version__: str = _native.VERSION

__all__ = [
    "Check",
    "Climb",
    "GaveUp",
    "NoTour",
    "Puzzle",
    "StartCounts",
    "Tour",
    "Tours",
    "Verdict",
    "check",
    "check_all",
    "climb",
    "count",
    "count_by_start",
    "count_range",
    "generate",
    "read_board",
    "solve",
    "tour",
    "tour_batches",
    "tours",
]
