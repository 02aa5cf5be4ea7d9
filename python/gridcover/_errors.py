"""What can go wrong."""


class InputError(ValueError):
    """Input that cannot be used. The message says where, why, and what to do.

    `file`, `keyword`, `line` and `column` give the place, as far as there is one.
    """

    __module__ = "gridcover"

    def __init__(
        self,
        message: str,
        keyword: str | None = None,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.keyword = keyword
        self.file = file
        self.line = line
        self.column = column


class Stopped(Exception):
    """A limit on time or memory came before any answer."""

    __module__ = "gridcover"


class Fault(RuntimeError):
    """A bug in gridcover, such as an answer that failed its recheck."""

    __module__ = "gridcover"


class InputWarning(UserWarning):
    """A sign that the question was not read as it was meant."""

    __module__ = "gridcover"


def refusal(keyword: str, cause: str, remedy: str) -> InputError:
    """In the layout of the solver's own errors."""
    return InputError(f"{keyword}=: {cause}\nhelp: {remedy}", keyword)
