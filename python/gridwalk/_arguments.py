"""Python values, checked and turned into the words that the command line takes."""

from __future__ import annotations

import logging
import numbers
import operator
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from . import _native

Cell: TypeAlias = tuple[int, int]
Square: TypeAlias = Cell | str
"""A (row, column) from (0, 0) at the top left, or a chess name such as "a1"."""
Moves: TypeAlias = str | tuple[int, int]
"""A name such as "king", a union such as "0,3+2,2", or a leaper (a, b)."""
Source: TypeAlias = str | bytes | os.PathLike[str]
"""A file's name, or its content."""

_UNITS = {"": 0, "k": 1, "m": 2, "g": 3, "t": 4}


def whole(name: str, value: Any, least: int, most: int = 2**64 - 1) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def joined(name: str, value: Any, separator: str) -> str:
    """A string as it is, or a pair of integers with `separator` between them."""
    if isinstance(value, str):
        return value
    try:
        first, second = value
        return f"{operator.index(first)}{separator}{operator.index(second)}"
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair of integers or a string, not {value!r:.60}") from None


def optional(name: str, value: Any) -> str | None:
    return None if value is None else joined(name, value, ",")


def part(value: tuple[int, int] | str | None) -> str:
    return "1/1" if value is None else joined("part", value, "/")


def rules(
    moves: Moves | None,
    start: Square | None,
    end: Square | None,
    closed: bool,
    undirected: bool,
    pins: Iterable[tuple[int, Square]],
) -> _native._Rules:
    pinned = [(whole("a pinned step", step, 0), joined("a pin", square, ",")) for step, square in pins]
    ends = optional("start", start), optional("end", end)
    return optional("moves", moves), *ends, bool(closed), bool(undirected), pinned


def pin_items(pins: Mapping[int, Square] | None) -> list[tuple[int, Square]]:
    if pins is not None and not isinstance(pins, Mapping):
        raise TypeError("pins must map steps to squares, such as {1: (0, 0), 9: 'c3'}")
    return list((pins or {}).items())


def limits(threads: int | None, timeout: float | None, max_memory: int | str | None) -> _native.Limits:
    if timeout is not None and not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout must be a number of seconds, not {type(timeout).__name__}")
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"timeout: expected a number of seconds, such as 10 or 0.5, not {timeout}")
    return _native.Limits(
        None if threads is None else whole("threads", threads, 1, 1024),
        timeout,
        None if max_memory is None else whole("max_memory", _bytes(max_memory), 1),
    )


def _bytes(size: int | str) -> int:
    if not isinstance(size, str):
        return size
    match = re.fullmatch(r"(\d+\.?\d*)\s*([kmgt]?)(i?b?)", size.strip().lower())
    if not match:
        raise ValueError(f"max_memory: expected a size such as 500M or 8G, not {size!r}")
    return int(float(match[1]) * (1000 if match[3] == "b" else 1024) ** _UNITS[match[2]])


def is_classroom(engine: str, other: str) -> bool:
    """Whether `engine` names the classroom method, `other`."""
    if engine not in ("tuned", other):
        raise ValueError(f"engine is tuned or {other}, not {engine!r}")
    return engine == other


def content(source: Source) -> bytes:
    """A string is a file's name if that file exists or it looks like one; otherwise it is the text."""
    if isinstance(source, bytes):
        return source
    if isinstance(source, str) and not os.path.isfile(source):
        if re.fullmatch(r"[^\n\[{]*\w\.[A-Za-z][A-Za-z0-9]{1,4}", source):
            raise FileNotFoundError(f"cannot read {source}: there is no such file")
        return source.encode()
    return Path(source).read_bytes()


def report(notes: Iterable[str]) -> None:
    """Says how a file was read, where the command line would: by default, on standard error."""
    for note in notes:
        logging.getLogger("gridwalk").warning(note)
