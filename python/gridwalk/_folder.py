"""The folder in which a job's finished parts are recorded."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from ._files import DRAFT_PREFIX, written_whole

Record: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Folder:
    """`job.json` says whose it is. A part is finished once its `part-K.json` exists."""

    path: Path

    @staticmethod
    def claim(path: Path, identity: Record) -> Folder:
        """The folder, made if need be. One that holds anything else is refused."""
        path = path.absolute()
        path.mkdir(parents=True, exist_ok=True)
        manifest = path / "job.json"
        if not manifest.exists():
            if any(not file.name.startswith(".") for file in path.iterdir()):
                raise ValueError(f"{path} is not empty and has no job.json, so it is not this job's folder")
            _write(manifest, identity)
        stored, wanted = _read(manifest), json.loads(json.dumps(identity))
        if stored is None:
            raise ValueError(f"{manifest} is damaged, so the folder's job is not known")
        for key, value in wanted.items():
            if stored.get(key) != value:
                raise ValueError(
                    f"{path} belongs to a different job or release: its {key} is {stored.get(key)!r:.80}, "
                    f"not {value!r:.80}. Use another folder"
                )
        return Folder(path)

    def file(self, number: int, extension: str) -> Path:
        return self.path / f"part-{number:07}.{extension}"

    def finished(self, number: int) -> Record | None:
        """The part's record, unless it or the file that it names is missing or damaged."""
        record = _read(self.file(number, "json"))
        if record is None or "count" in record:
            return record
        file = self.path / record.get("file", "")
        return record if file.is_file() and file.stat().st_size == record.get("bytes") else None

    def record(self, number: int, record: Record) -> None:
        _write(self.file(number, "json"), record)

    def remove_drafts(self) -> None:
        """Clears away what killed workers left."""
        for draft in self.path.glob(DRAFT_PREFIX + "*"):
            draft.unlink(missing_ok=True)


def _read(file: Path) -> Record | None:
    try:
        record = json.loads(file.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return record if isinstance(record, dict) else None


def _write(file: Path, record: Record) -> None:
    with written_whole(file) as out:
        out.write(json.dumps(record).encode() + b"\n")
