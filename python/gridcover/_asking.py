"""From a function's keywords to its answer."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from . import _core
from ._answer import Answer, Destination
from ._errors import InputError, refusal
from ._inputs import keys_of
from ._sources import Sources
from ._stream import Feed, Stream
from ._waiting import Listener, next_event, report

LIMITS = frozenset({"time_limit", "memory_limit", "threads", "seed", "quiet"})

# The keywords that name a file to write, with the form that goes into it for each suffix. "" stands for any other.
OUTPUTS = {
    "image": {".svg": "svg", ".png": "png"},
    "output": {"": "cameras"},
    "report": {"": "report"},
    "save_plan": {".txt": "plan text", ".png": "plan png"},
    "save_project": {"": "project"},
    "model": {".stl": "model stl", ".svg": "model svg"},
    "export": {"": "export"},
}


class Output(NamedTuple):
    path: Destination
    form: str


class Call:
    """A function's keywords, sorted by what they are for."""

    def __init__(self, command: str, keywords: dict[str, Any]) -> None:
        self.command = command
        self.given: dict[str, Any] = {}
        self.limits: dict[str, Any] = {}
        self.outputs: dict[str, Output] = {}
        self.listener: Listener | None = None
        for keyword, value in keywords.items():
            if value is None:
                continue
            if keyword in LIMITS:
                self.limits[keyword] = value
            elif keyword in OUTPUTS:
                self.outputs[keyword] = output(keyword, value)
            elif keyword == "progress":
                if not callable(value):
                    raise refusal(
                        keyword, f"a {type(value).__name__} cannot be called", "give a function of a Progress"
                    )
                self.listener = value
            else:
                self.given[keyword] = value
        if self.outputs:
            _core.check_writable([path for path, _ in self.outputs.values()])
        self.keys = keys_of(command, self.given)
        if "save_project" in self.outputs:
            self.keys["keep_project"] = True
        self.sources = Sources.of(self.given, self.keys)
        for path, form in self.outputs.values():
            self.sources.spare(path, form)

    def answer(self) -> Answer:
        try:
            return self.export() if "export" in self.outputs else self.solve()
        except InputError as error:
            self.add_hint(error)
            raise

    def export(self) -> Answer:
        path, _ = self.outputs.pop("export")
        if self.outputs:
            raise refusal("export", "nothing is solved, so nothing else is written", f"leave out {min(self.outputs)}=")
        notes: list[str] = []
        return Answer(next_event(_core.export(self.command, self.keys, self.limits, path), notes)[1], notes)

    def solve(self) -> Answer:
        sheet = self.outputs.get("image")
        job = _core.ask(self.command, self.keys, self.limits, sheet.form if sheet else None)
        notes: list[str] = []
        kind, value = next_event(job, notes, self.listener)
        if kind == "stream":
            if "model" in self.outputs:
                raise refusal("model", "a sequence has no model", "leave out model=")
            forms, most_ahead = value
            return Stream(forms, notes, Feed(job, most_ahead, self.listener, sheet.path if sheet else None))
        report(job, self.listener)
        answer = Answer(value, notes, self.sources)
        self.write_outputs(answer)
        return answer

    def write_outputs(self, answer: Answer) -> None:
        for keyword, (path, form) in self.outputs.items():
            contents = answer._form(form)
            if contents is not None:
                _core.write(path, contents)
            elif answer.status != "infeasible":
                raise refusal(keyword, "this answer has nothing of the kind to write", f"leave out {keyword}=")

    def add_hint(self, error: InputError) -> None:
        """A file's name that was given as a str has been read as the text itself."""
        text = self.given.get(error.file or "")
        if isinstance(text, str) and os.path.isfile(text):
            error.args = (f"{error}\nhelp: a str is the text itself; for the file, give Path({text!r})",)


def output(keyword: str, path: Any) -> Output:
    if not isinstance(path, str | os.PathLike):
        raise refusal(keyword, f"a {type(path).__name__} names no file", "give a Path")
    forms = OUTPUTS[keyword]
    form = forms.get(Path(path).suffix.lower()) or forms.get("")
    if form is None:
        raise refusal(keyword, f"cannot tell what to write in {path}", f"end its name in {' or '.join(forms)}")
    return Output(path, form)


def ask(command: str, keywords: dict[str, Any]) -> Answer:
    return Call(command, keywords).answer()


def ask_for_stream(command: str, keywords: dict[str, Any]) -> Stream:
    """An answer that is no stream, such as the reason why there is no tiling, becomes an empty one."""
    answer = ask(command, keywords)
    if isinstance(answer, Stream):
        return answer
    assert answer._source is not None
    return Stream(answer._source, answer.notes, None)
