"""What can go wrong."""


class InputError(ValueError):
    """Input that cannot be used. The message says where, why, and what to do.

    `file`, `keyword`, `line` and `column` give the place, as far as there is one. `kind` is "off_floor",
    "no_scale", "file", "setting" or "question".
    """

    __module__ = "gridcover"

    def __init__(
        self,
        message: str,
        keyword: str | None = None,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        kind: str | None = None,
    ) -> None:
        super().__init__(message)
        self.keyword = keyword
        self.file = file
        self.line = line
        self.column = column
        self.kind = kind or ("setting" if keyword else "question")


class Stopped(Exception):
    """A limit on time or memory came before any answer."""

    __module__ = "gridcover"


class Fault(RuntimeError):
    """A bug in gridcover, such as an answer that failed its recheck."""

    __module__ = "gridcover"


class InputWarning(UserWarning):
    """A sign that the question was not read as it was meant.

    `kind` is "empty", "drawing", "scale", "unused", "value" or "outcome".
    """

    __module__ = "gridcover"

    def __init__(self, message: str, kind: str = "value") -> None:
        super().__init__(message)
        self.kind = kind


def refusal(keyword: str, cause: str, remedy: str) -> InputError:
    """In the layout of the solver's own errors."""
    return InputError(f"{keyword}=: {cause}\nhelp: {remedy}", keyword)
