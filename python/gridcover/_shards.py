"""Spreads a count or a disassembly over an executor. A shard gives the same record wherever and however often it runs."""

import math
import operator
import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from concurrent.futures import Executor
from typing import Any, NamedTuple

from . import _core
from ._answer import Answer, Destination
from ._asking import Call
from ._checkpoint import Checkpoint
from ._errors import InputError, refusal
from ._stream import Feed, Stream, Terms
from ._waiting import TICK, Listener, Progress, next_event

# The counts in this process whose caller has left. Shards on its other threads end when they find theirs here.
ABANDONED: set[str] = set()


def dask_limits() -> dict[str, int]:
    """On a Dask worker, the default is half of the worker's memory and not the machine's, shared among its threads."""
    distributed = sys.modules.get("distributed")
    if distributed is None:
        return {}
    try:
        worker = distributed.get_worker()
    except ValueError:
        return {}
    allowed = worker.memory_manager.memory_limit
    return {"memory_limit": allowed // (2 * worker.state.nthreads)} if allowed else {}


class Task(NamedTuple):
    """All that a worker needs, the contents of the files included."""

    command: str
    keys: dict[str, Any]
    limits: dict[str, Any]
    shards: int
    name: str

    def record(self, shard: int, tick: Callable[[], None] | None = None) -> str:
        def listen(_: Progress) -> None:
            if self.name in ABANDONED:
                raise StopIteration
            if tick is not None:
                tick()

        limits = {**dask_limits(), **self.limits}
        job = _core.ask(self.command, {**self.keys, "shard": f"{shard}/{self.shards}"}, limits, None)
        # Any remark was made once already, when the question was checked.
        record: str = next_event(job, None, listen)[1].json()
        return record


class Tally:
    """The records so far."""

    def __init__(
        self, shards: int, checkpoint: Checkpoint | None, time_limit: float, listener: Listener | None
    ) -> None:
        self.shards = shards
        self.checkpoint = checkpoint
        self.listener = listener
        self.records = checkpoint.kept() if checkpoint else {}
        self.kept_before = len(self.records)
        self.started = time.monotonic()
        self.time_limit = time_limit

    def missing(self) -> list[int]:
        return [shard for shard in range(1, self.shards + 1) if shard not in self.records]

    def add(self, shard: int, record: str) -> None:
        if self.checkpoint:
            self.checkpoint.keep(shard, record)
        self.records[shard] = (f"shard {shard}", record.encode())

    def tick(self) -> None:
        """Reports the progress, and fails if the count is not to go on."""
        elapsed = time.monotonic() - self.started
        time_left = self.time_limit - elapsed
        left = self.shards - len(self.records)
        if left and time_left <= 0:
            raise _core.stopped("time")
        if len(self.records) > self.kept_before:
            time_left = min(time_left, elapsed * left / (len(self.records) - self.kept_before))
        if self.listener is not None:
            done = len(self.records) / self.shards
            try:
                self.listener(Progress(None, None, done, elapsed, None if time_left == math.inf else max(time_left, 0)))
            except StopIteration:
                if left:
                    raise _core.stopped("cancelled") from None


def ask_in_shards(command: str, keywords: dict[str, Any]) -> Answer:
    """The whole question at once, unless its keywords say how to share it out."""
    sharing = {keyword: keywords[keyword] for keyword in ("shards", "executor", "checkpoint")}
    call = Call(command, keywords | dict.fromkeys(sharing))
    if all(value is None for value in sharing.values()):
        return call.answer()
    shards = checked(call, sharing["shards"], sharing["executor"])
    sizes = _core.range_of(command, call.keys)
    if sizes is None:
        return in_shards(call, shards, sharing["executor"], sharing["checkpoint"])
    # Asked as it is, a sequence is checked and described, and no term is counted until one is taken.
    stream = call.answer()
    assert isinstance(stream, Stream) and isinstance(stream._feed, Feed)
    time_left = Progress(*stream._feed.job.progress()).time_left
    deadline = math.inf if time_left is None else time.monotonic() + time_left
    terms = range(sizes[0], sizes[1] + 1)
    stream._feed = Terms(terms_in_shards(call, terms, deadline, shards, sharing["executor"], sharing["checkpoint"]))
    return stream


def terms_in_shards(
    call: Call, terms: range, deadline: float, shards: int, executor: Executor | None, folder: Destination | None
) -> Iterator[Answer]:
    for n in terms:
        call.keys["sizes"] = f"{n}..{n}"
        if deadline < math.inf:
            call.limits["time_limit"] = deadline - time.monotonic()
            if call.limits["time_limit"] <= 0:
                raise _core.stopped("time")
        yield in_shards(call, shards, executor, folder)


def in_shards(call: Call, shards: int, executor: Executor | None, folder: Destination | None) -> Answer:
    notes: list[str] = []
    job = _core.record_heading(call.command, {**call.keys, "shard": f"{shards}/{shards}"}, call.limits)
    try:
        heading = next_event(job, notes)[1].decode()
    except InputError as error:
        call.add_hint(error)
        raise
    time_left = Progress(*job.progress()).time_left
    checkpoint = None if folder is None else Checkpoint(folder, heading, shards)
    tally = Tally(shards, checkpoint, math.inf if time_left is None else time_left, call.listener)

    # An executor runs as many tasks at once as it has threads for.
    limits = call.limits if executor is None else {"threads": 1, **call.limits}
    task = Task(call.command, call.keys, limits, shards, os.urandom(16).hex())
    if executor is None:
        for shard in tally.missing():
            tally.tick()
            tally.add(shard, task.record(shard, tally.tick))
    else:
        gather(task, executor, tally)
    tally.tick()
    limits = {"quiet": call.limits.get("quiet")}
    job = _core.ask("tiles combine", {"records": list(tally.records.values())}, limits, None)
    try:
        return Answer(next_event(job, notes)[1], notes)
    except InputError as error:
        if checkpoint:
            error.args = (f"{error}; first delete {checkpoint.path('*')}",)
        raise


def checked(call: Call, shards: Any, executor: Executor | None) -> int:
    if shards is None:
        raise refusal(
            "shards", "an executor and a checkpoint need shards", "give a few for each worker, as in shards=16"
        )
    if not hasattr(shards, "__index__") or isinstance(shards, bool) or shards < 1:
        raise refusal("shards", f"{shards!r} is not a number of shards", "give a few for each worker, as in shards=16")
    if executor is not None and not isinstance(executor, Executor):
        remedy = "give a concurrent.futures.Executor; for Dask, client.get_executor()"
        raise refusal("executor", f"a {type(executor).__name__} is not an executor", remedy)
    for keyword in ("by", "shard", "image", "export", "model"):
        if keyword in call.given or keyword in call.outputs:
            raise refusal("shards", f"work in shards takes no {keyword}=", "leave out one of the two")
    return operator.index(shards)


def gather(task: Task, executor: Executor, tally: Tally) -> None:
    """Adds each record as it comes. On any exception, the shards that have not begun are withdrawn."""
    pending: dict[futures.Future[str], int] = {}
    try:
        for shard in tally.missing():
            pending[executor.submit(task.record, shard)] = shard
        while pending:
            for future in finished(pending):
                tally.add(pending.pop(future), future.result())
            tally.tick()
    except BaseException:
        ABANDONED.add(task.name)
        for future in pending:
            future.cancel()
        raise


def finished(pending: dict[futures.Future[str], int]) -> Iterator[futures.Future[str]]:
    """Those that end within a tick. Any that failed come last, so that the others' records are kept first."""
    done, _ = futures.wait(pending, TICK, futures.FIRST_COMPLETED)
    yield from sorted(done, key=lambda future: future.cancelled() or future.exception() is not None)
