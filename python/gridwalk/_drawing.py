"""What every result that has a picture can do with it."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from pathlib import Path

from ._files import written_whole

# Past this many cells a drawing is lighter as pixels than as shapes.
_LARGEST_SVG = 2500


class Drawable(ABC):
    """A result that draws itself in a notebook."""

    __slots__ = ()

    @abstractmethod
    def _draw(self, format: str) -> bytes: ...

    @abstractmethod
    def _area(self) -> int: ...

    def draw(self, format: str = "svg") -> bytes:
        """The picture as "svg", "png" or "gif"."""
        return self._draw(format)

    def save(self, file: str | os.PathLike[str]) -> None:
        """Writes the picture, whole or not at all, in the format that the extension names."""
        picture = self._draw(Path(file).suffix.lower().lstrip("."))
        with written_whole(Path(file)) as out:
            out.write(picture)

    def _drawn_if_possible(self, format: str) -> bytes | None:
        try:
            return self._draw(format)
        except ValueError:
            return None

    def _repr_svg_(self) -> str | None:
        picture = self._drawn_if_possible("svg") if self._area() <= _LARGEST_SVG else None
        return picture.decode() if picture else None

    def _repr_png_(self) -> bytes | None:
        return self._drawn_if_possible("png") if self._area() > _LARGEST_SVG else None
