"""Answers that are worked out as they are asked for."""

import os
import threading
import time
from collections.abc import Iterator
from typing import Literal

from . import _core
from ._answer import Answer, Destination, Keys
from ._waiting import TICK, Listener, next_event, report


class Stream(Answer):
    """The tilings of a list or a sample, or the terms of a sequence: a lazy iterator of answers.

    It is an answer itself. If there is no tiling it is empty, its status is 'infeasible', and it has the reason. If
    it is cut short, its status becomes 'stopped'.

    >>> from gridcover import tiles
    >>> [term.count for term in tiles.count("2x1..6", pieces="domino")]
    [1, 2, 3, 5, 8, 13]
    >>> tiles.list("3x3", pieces="domino").status
    'infeasible'
    """

    __module__ = "gridcover"

    def __init__(self, forms: _core.Forms, notes: list[str], feed: "Source | None") -> None:
        super().__init__(forms, notes)
        self._feed = feed

    def __iter__(self) -> "Stream":
        return self

    def __next__(self) -> Answer:
        try:
            answer = None if self._feed is None else self._feed.next(self.notes)
        except BaseException:
            self.status = "stopped"
            raise
        if answer is None:
            raise StopIteration
        return answer

    def to_json(self) -> str:
        """Only a stream with nothing to give has JSON of its own."""
        if self._feed is not None:
            raise TypeError("a stream's answers come one by one; iterate over it, or take list(stream)")
        return super().to_json()

    def _parsed(self) -> Keys:
        return Keys(status=self.status) if self._feed is not None else super()._parsed()

    def _described(self) -> str:
        return "this stream, which is to be iterated over," if self._feed is not None else super()._described()

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __setstate__(self, state: dict[str, object]) -> None:
        super().__setstate__(state)
        self._feed = None


class Source:
    """Gives a stream its answers, to one thread at a time."""

    def __init__(self) -> None:
        self.state: Literal["open", "ended", "cut short"] = "open"
        self.lock = threading.RLock()
        self.process = os.getpid()

    def next(self, notes: list[str]) -> Answer | None:
        if os.getpid() != self.process:
            raise RuntimeError("a stream stays in the process that asked for it; ask again in this one")
        with self.lock:
            # What follows an error is unknown, so the stream must not seem to have ended.
            if self.state == "cut short":
                raise RuntimeError("this stream was cut short; ask again")
            if self.state == "ended":
                return None
            self.state = "cut short"
            answer = self.take(notes)
            self.state = "ended" if answer is None else "open"
            return answer

    def take(self, notes: list[str]) -> Answer | None:
        raise NotImplementedError


class Terms(Source):
    """Answers that Python works out itself."""

    def __init__(self, answers: Iterator[Answer]) -> None:
        super().__init__()
        self.answers = answers

    def take(self, notes: list[str]) -> Answer | None:
        return next(self.answers, None)


class Feed(Source):
    """Asks a job for its answers: at first one at a time, and up to `most_ahead` once many have been taken."""

    def __init__(self, job: _core.Job, most_ahead: int, listener: Listener | None, sheet: Destination | None) -> None:
        super().__init__()
        self.job = job
        self.most_ahead = most_ahead
        self.listener = listener
        self.sheet = sheet
        self.taken = 0
        self.requested = 0
        self.next_report = time.monotonic() + TICK

    def take(self, notes: list[str]) -> Answer | None:
        if self.taken == self.requested:
            batch = min(1 + self.taken // 4, self.most_ahead)
            self.job.request(batch)
            self.requested += batch
        kind, value = next_event(self.job, notes, self.listener)
        if kind == "end" or time.monotonic() >= self.next_report:
            self.next_report = time.monotonic() + TICK
            report(self.job, self.listener)
        if kind == "answer":
            self.taken += 1
            return Answer(value, [])
        if self.sheet is not None and value is not None:
            _core.write(self.sheet, value)
        return None
