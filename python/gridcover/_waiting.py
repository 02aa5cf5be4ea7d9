"""Waits for the solver's thread, so that Ctrl-C, warnings and callbacks all happen on the caller's."""

import sys
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

from ._core import Job
from ._errors import InputWarning

# In seconds. Signals are handled and progress is reported this often.
TICK = 0.05


class Progress(NamedTuple):
    """How far a solver has got. A figure that it does not have is None.

    A `progress` callback is given one about 20 times a second. It may raise StopIteration to end the work: an
    optimiser then returns its best answer, and any other solver raises Stopped.
    """

    best: int | None
    """The objective of an optimiser's best answer, or the highest level of a burr so far."""
    bound: int | None
    """How good any answer could be."""
    done: float | None
    """The share of a count that is done, from 0 to 1."""
    elapsed: float
    """In seconds."""
    time_left: float | None
    """In seconds: until the time limit or, if that is sooner, until the end at the pace so far."""


Listener = Callable[[Progress], object]


def next_event(job: Job, notes: list[str] | None, listener: Listener | None = None) -> tuple[str, Any]:
    """The next event that is more than a remark. Without `notes`, remarks are dropped. Any exception ends the job."""
    try:
        while True:
            event = job.wait(TICK)
            if event is None:
                report(job, listener)
            elif event[0] not in ("note", "warning"):
                return event
            elif notes is None:
                continue
            elif event[0] == "note":
                notes.append(event[1])
            else:
                warn(*event[1])
    except BaseException:
        job.cancel()
        raise


def report(job: Job, listener: Listener | None) -> None:
    if listener is not None:
        try:
            listener(Progress(*job.progress()))
        except StopIteration:
            job.cancel()


def warn(message: str, kind: str) -> None:
    """Warns at the line that called the package."""
    level = 1
    frame = sys._getframe()
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(InputWarning(message, kind), stacklevel=level)
