"""Counts and listings spread over a Dask cluster, in parts that survive a crash.

Dask schedules the parts and retries them. A finished part is recorded in a folder that the client and
all workers can see, so running the same job again does only what is missing.
"""

from __future__ import annotations

import gzip
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

try:
    from distributed import Client
except ImportError as error:
    raise ImportError('gridwalk.dask needs Dask: pip install "gridwalk[dask]"') from error

from . import _arguments, _board, _native
from ._board import Board, Puzzle
from ._files import written_whole
from ._fingerprint import fingerprint
from ._folder import Folder, Record
from ._tour import Tour

__all__ = ["Listing", "count", "tours"]

_EXTENSIONS = {"json": "jsonl", "csv": "csv"}
_CELLS_AT_ONCE = 1 << 18


@dataclass(frozen=True)
class Listing:
    """What `tours` wrote."""

    files: list[Path]
    """One gzip file for each part. Joined in order, they hold the kept tours in move order."""
    scanned: int
    kept: int


@dataclass(frozen=True)
class _Job:
    """What a worker needs to do any part."""

    puzzle: Puzzle
    undirected: bool
    parts: int
    limits: tuple[int | None, float | None, int | str | None]
    folder: Folder | None
    release: str

    def begin(self, number: int) -> tuple[_native.Problem, str, _native.Limits]:
        # Another release may split the job differently.
        if self.release != _native.VERSION:
            raise RuntimeError(f"a worker has gridwalk {_native.VERSION}, but the client has {self.release}")
        problem = _board.problem(self.puzzle, undirected=self.undirected)
        return problem, f"{number}/{self.parts}", _arguments.limits(*self.limits)


def _plan(board: Board, parts: int, folder: Any, task: Record, options: dict[str, Any]) -> _Job:
    limits = options.pop("threads", 1), options.pop("timeout", None), options.pop("max_memory", None)
    _arguments.limits(*limits)
    problem = _board.problem(board, **options)
    description = dict(
        zip(("shape", "holes", "moves", "pins", "closed", "undirected"), problem.describe(), strict=True)
    )
    parts = _arguments.whole("parts", parts, 1, 1_000_000)
    identity = {"release": _native.VERSION, **description, "parts": parts, **task}
    claimed = None if folder is None else Folder.claim(Path(folder), identity)
    return _Job(_board.puzzle_of(problem), problem.describe()[5], parts, limits, claimed, _native.VERSION)


def _run(
    client: Client, job: _Job, retries: int, work: Callable[..., Record], **settings: Any
) -> list[Record]:
    numbers = range(1, job.parts + 1)
    records = {number: job.folder.finished(number) if job.folder else None for number in numbers}
    missing = [number for number in numbers if records[number] is None]
    futures = client.map(work, missing, job=job, **settings, pure=False, retries=retries)
    try:
        records.update(zip(missing, client.gather(futures), strict=True))
    finally:
        client.cancel(futures)
    if job.folder:
        job.folder.remove_drafts()
    return [record for record in records.values() if record is not None]


def _count_part(number: int, job: _Job) -> Record:
    # Hexadecimal, because Python refuses to print a very long integer in decimal.
    record = {"count": hex(_native.count(*job.begin(number)))}
    if job.folder:
        job.folder.record(number, record)
    return record


def count(
    client: Client,
    board: Board,
    folder: str | os.PathLike[str] | None = None,
    *,
    parts: int = 16,
    retries: int = 2,
    **options: Any,
) -> int:
    """`gridwalk.count`, whose keywords it takes, as `parts` tasks.

    With a `folder`, a rerun does only the parts that are missing. `threads` (default 1), `timeout` and
    `max_memory` apply to each part. `retries` is how often Dask retries a part that raises.
    """
    job = _plan(board, parts, folder, {"task": "count"}, options)
    return sum(int(record["count"], 16) for record in _run(client, job, retries, _count_part))


def _chosen(batch: _native.Batch, job: _Job, keep: Callable[[Any], Any] | None, batched: bool) -> list[int]:
    if keep is None:
        return list(range(len(batch)))
    if not batched:
        return [place for place, tour in enumerate(batch.tours()) if keep(Tour(tour))]
    mask = np.asarray(keep(batch.numbers().reshape(-1, *job.puzzle.shape)))
    if mask.shape != (len(batch),):
        raise ValueError(
            f"keep must return one truth value for each of {len(batch)} boards, not {mask.shape}"
        )
    return [int(place) for place in np.flatnonzero(mask)]


def _list_part(
    number: int, job: _Job, keep: Callable[[Any], Any] | None, batched: bool, format: str
) -> Record:
    assert job.folder
    source = _native.Tours(*job.begin(number))
    size = 1 + _CELLS_AT_ONCE // job.puzzle._area()
    file = job.folder.file(number, f"{_EXTENSIONS.get(format, 'txt')}.gz")
    scanned = kept = 0
    # No name or time in the header, so a part that is done twice gives the same bytes.
    with written_whole(file) as draft, gzip.GzipFile("", "wb", 3, draft, mtime=0) as out:
        while batch := source.take(size, size):
            places = _chosen(batch, job, keep, batched)
            out.write(batch.text(places, format))
            scanned, kept = scanned + len(batch), kept + len(places)
    record = {"file": file.name, "bytes": file.stat().st_size, "scanned": scanned, "kept": kept}
    job.folder.record(number, record)
    return record


def tours(
    client: Client,
    board: Board,
    folder: str | os.PathLike[str],
    *,
    keep: Callable[[Any], Any] | None = None,
    batched: bool = False,
    label: str | None = None,
    format: str = "json",
    parts: int = 16,
    retries: int = 2,
    **options: Any,
) -> Listing:
    """Writes the tours that `keep` accepts to a gzip file for each part, in `format`.

    `keep` is given a `Tour`; with `batched` it is given an array of boards, as `tour_batches` yields
    them, and returns a truth value for each, which is much faster. A folder remembers `keep` by its code
    and the values that it refers to, or by `label` if there is one. The rest is as for `count`.
    """
    if format not in ("plain", "grid", "cells", "chess", "csv", "json"):
        raise ValueError(f"format is plain, grid, cells, chess, csv or json, not {format!r}")
    if keep is not None and not callable(keep):
        raise TypeError(f"keep must be a function, not {type(keep).__name__}")
    task = {
        "task": "list",
        "format": format,
        "filter": label or (None if keep is None else fingerprint(keep)),
    }
    job = _plan(board, parts, os.fspath(folder), task, options)
    records = _run(client, job, retries, _list_part, keep=keep, batched=batched, format=format)
    files = [Path(folder) / record["file"] for record in records]
    return Listing(
        files, sum(record["scanned"] for record in records), sum(record["kept"] for record in records)
    )
