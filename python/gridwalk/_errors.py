"""The exceptions that are not bad input."""


class NoTour(Exception):
    """It is proved that there is no tour. The message says why."""

    __module__ = "gridwalk"

    @property
    def reason(self) -> str:
        """The argument, as a sentence."""
        return str(self)


class GaveUp(Exception):
    """A time or memory limit ended the work. This says nothing about whether an answer exists."""

    __module__ = "gridwalk"
