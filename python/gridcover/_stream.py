"""Answers that are worked out as they are asked for."""

from typing import NoReturn

from . import _core
from ._answer import Answer, Destination
from ._waiting import Listener, next_event


class Stream(Answer):
    """The tilings of a list or a sample, or the terms of a sequence: a lazy iterator of answers.

    It is an answer itself. If there is no tiling it is empty, its status is 'infeasible', and it has the reason.

    >>> from gridcover import tiles
    >>> [term.count for term in tiles.count("2x1..6", pieces="domino")]
    [1, 2, 3, 5, 8, 13]
    >>> tiles.list("3x3", pieces="domino").status
    'infeasible'
    """

    __module__ = "gridcover"

    def __init__(self, forms: _core.Forms, notes: list[str], feed: "Feed | None") -> None:
        super().__init__(forms, notes)
        self._feed = feed

    def __iter__(self) -> "Stream":
        return self

    def __next__(self) -> Answer:
        try:
            answer = None if self._feed is None else self._feed.next(self.notes)
        except BaseException:
            # What follows an error is unknown, so the stream must not seem to have ended.
            self._feed = Broken()
            raise
        if answer is None:
            self._feed = None
            raise StopIteration
        return answer

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return "Stream" + super().__repr__().removeprefix("Answer")

    def __getstate__(self) -> dict[str, object]:
        if self._feed is not None:
            raise TypeError("a stream that has not ended cannot be pickled; pickle list(stream)")
        return super().__getstate__()

    def __setstate__(self, state: dict[str, object]) -> None:
        super().__setstate__(state)
        self._feed = None


class Feed:
    """Asks a job for its answers: at first one at a time, and up to `most_ahead` once many have been taken."""

    def __init__(self, job: _core.Job, most_ahead: int, listener: Listener | None, sheet: Destination | None) -> None:
        self.job = job
        self.most_ahead = most_ahead
        self.listener = listener
        self.sheet = sheet
        self.taken = 0
        self.requested = 0

    def next(self, notes: list[str]) -> Answer | None:
        if self.taken == self.requested:
            batch = min(1 + self.taken // 4, self.most_ahead)
            self.job.request(batch)
            self.requested += batch
        kind, value = next_event(self.job, notes, self.listener)
        if kind == "answer":
            self.taken += 1
            return Answer(value, [])
        if self.sheet is not None and value is not None:
            _core.write(self.sheet, value)
        return None


class Broken(Feed):
    def __init__(self) -> None:
        pass

    def next(self, notes: list[str]) -> NoReturn:
        raise RuntimeError("this stream was cut short; ask again")
