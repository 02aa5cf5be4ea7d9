"""Turn or place cameras to leave the fewest blind spots.

A map is a Path to a drawing, an image or a text grid; the text itself; or an array whose true cells are floor.
`cameras=` also takes an earlier answer.
"""

# python/keywords.py writes the keywords of these functions.

from __future__ import annotations

from typing import Literal

from ._answer import Answer, Destination
from ._asking import ask
from ._help import command
from ._inputs import Grid, Length, Names, Text
from ._waiting import Listener

__all__ = ["aim", "place", "show"]


@command("cameras aim")
def aim(
    map: Grid,
    *,
    headings: int | None = None,
    cameras: Text | Answer | None = None,
    fov: float | None = None,
    range: Length | None = None,
    area: Grid | None = None,
    outdoors: Length | None = None,
    models: Text | None = None,
    zones: Text | None = None,
    density: str | float | None = None,
    mount_height: Length | None = None,
    target_height: Length | None = None,
    recorder: str | None = None,
    max_cable: Length | None = None,
    days: float | None = None,
    extras: Text | None = None,
    tax: float | None = None,
    client: str | None = None,
    company: str | None = None,
    reference: str | None = None,
    logo: Text | None = None,
    clean: bool = False,
    scale: float | None = None,
    width: Length | None = None,
    paper_scale: str | None = None,
    measure: str | None = None,
    unit: Literal["mm", "cm", "m", "in", "ft"] | None = None,
    page: int | None = None,
    layers: Names | None = None,
    part: int | None = None,
    crop: str | None = None,
    doors: Literal["shut", "open"] | None = None,
    cell: Length | None = None,
    backdrop: Text | None = None,
    threshold: int | None = None,
    keep_outside: bool = False,
    inside: tuple[int, int] | None = None,
    min_wall: Length | None = None,
    output: Destination | None = None,
    report: Destination | None = None,
    save_plan: Destination | None = None,
    save_project: Destination | None = None,
    export: Destination | None = None,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """Turns each camera so that the fewest cells are `blind`.

    Without `cameras=`, the map holds the contest's ray cameras, and may be an array of its numbers.

    >>> from gridcover import cameras
    >>> answer = cameras.aim([[0, 1, 0, 0], [0, 0, 6, 0]])
    >>> answer.status, answer.blind, answer.cameras[0].directions
    ('optimal', 4, ['right'])
    """
    return ask("cameras aim", locals())


@command("cameras show")
def show(
    map: Grid,
    *,
    cameras: Text | Answer | None = None,
    fov: float | None = None,
    range: Length | None = None,
    area: Grid | None = None,
    outdoors: Length | None = None,
    models: Text | None = None,
    zones: Text | None = None,
    density: str | float | None = None,
    mount_height: Length | None = None,
    target_height: Length | None = None,
    recorder: str | None = None,
    max_cable: Length | None = None,
    days: float | None = None,
    extras: Text | None = None,
    tax: float | None = None,
    client: str | None = None,
    company: str | None = None,
    reference: str | None = None,
    logo: Text | None = None,
    clean: bool = False,
    scale: float | None = None,
    width: Length | None = None,
    paper_scale: str | None = None,
    measure: str | None = None,
    unit: Literal["mm", "cm", "m", "in", "ft"] | None = None,
    page: int | None = None,
    layers: Names | None = None,
    part: int | None = None,
    crop: str | None = None,
    doors: Literal["shut", "open"] | None = None,
    cell: Length | None = None,
    backdrop: Text | None = None,
    threshold: int | None = None,
    keep_outside: bool = False,
    inside: tuple[int, int] | None = None,
    min_wall: Length | None = None,
    output: Destination | None = None,
    report: Destination | None = None,
    save_plan: Destination | None = None,
    save_project: Destination | None = None,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    r"""What cameras see as they are aimed now, or with none, the plan as it was read.

    >>> from gridcover import cameras
    >>> cameras.show(["....", "..#."], cameras="row,col,heading\n0,0,0", fov=360).blind
    1
    """
    return ask("cameras show", locals())


@command("cameras place")
def place(
    map: Grid,
    *,
    budget: int | None = None,
    money: str | float | None = None,
    coverage: float | None = None,
    sites: Text | None = None,
    spacing: Length | None = None,
    headings: int | None = None,
    tilts: str | None = None,
    zooms: int | None = None,
    revise: Text | Answer | None = None,
    cameras: Text | Answer | None = None,
    fov: float | None = None,
    range: Length | None = None,
    area: Grid | None = None,
    outdoors: Length | None = None,
    models: Text | None = None,
    zones: Text | None = None,
    density: str | float | None = None,
    mount_height: Length | None = None,
    target_height: Length | None = None,
    recorder: str | None = None,
    max_cable: Length | None = None,
    days: float | None = None,
    extras: Text | None = None,
    tax: float | None = None,
    client: str | None = None,
    company: str | None = None,
    reference: str | None = None,
    logo: Text | None = None,
    clean: bool = False,
    scale: float | None = None,
    width: Length | None = None,
    paper_scale: str | None = None,
    measure: str | None = None,
    unit: Literal["mm", "cm", "m", "in", "ft"] | None = None,
    page: int | None = None,
    layers: Names | None = None,
    part: int | None = None,
    crop: str | None = None,
    doors: Literal["shut", "open"] | None = None,
    cell: Length | None = None,
    backdrop: Text | None = None,
    threshold: int | None = None,
    keep_outside: bool = False,
    inside: tuple[int, int] | None = None,
    min_wall: Length | None = None,
    output: Destination | None = None,
    report: Destination | None = None,
    save_plan: Destination | None = None,
    save_project: Destination | None = None,
    export: Destination | None = None,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """Chooses where to mount `cameras`, and which way to point them.

    >>> from gridcover import cameras
    >>> answer = cameras.place(["...#...", "...#..."], coverage=100)
    >>> answer.status, answer.added, answer.blind
    ('optimal', 2, 0)
    """
    return ask("cameras place", locals())
