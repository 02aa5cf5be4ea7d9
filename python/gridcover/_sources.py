"""The files that a question was read from, which nothing of its answer may be written over."""

import os
from typing import Any, NamedTuple

from . import _core


class Sources(NamedTuple):
    """Each path is absolute, since the working folder may change before an answer is saved."""

    cameras: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    project: tuple[str, ...] = ()

    @classmethod
    def of(cls, given: dict[str, Any], keys: dict[str, Any]) -> "Sources":
        """`keys` are what the `given` keywords became."""
        cameras: list[str] = []
        others: list[str] = []
        for keyword, value in given.items():
            values = value if keyword == "records" and isinstance(value, list | tuple) else [value]
            paths = [os.path.abspath(path) for path in values if isinstance(path, os.PathLike)]
            (cameras if keyword in ("cameras", "revise") else others).extend(paths)
        if keys.get("ros_image") is not None:
            name, _ = keys["ros_image"]
            others.append(os.path.abspath(name))
        is_project = isinstance(given.get("map"), os.PathLike) and _core.is_project(keys["map"])
        project = [os.path.abspath(given["map"])] if is_project else []
        return cls(tuple(cameras), tuple(path for path in others if path not in project), tuple(project))

    def spare(self, output: str | os.PathLike[str], form: str) -> None:
        """A list of cameras, or a project, may take the place of the one that was given."""
        spared = self.others + (() if form == "cameras" else self.cameras) + (() if form == "project" else self.project)
        _core.spare(list(spared), output)
