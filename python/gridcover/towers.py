"""Aim two-barrel towers so that every clone is hit and no tower is.

A map is a Path, the text itself, a list of rows, or an array of characters: '.' floor, '#' wall, 'n' clone, 'T' tower.
"""

# python/keywords.py writes the keywords of these functions.

from ._answer import Answer, Destination
from ._asking import ask
from ._help import command
from ._inputs import Grid
from ._waiting import Listener

__all__ = ["aim", "count", "unique"]


@command("towers aim")
def aim(
    map: Grid,
    *,
    most: bool = False,
    export: Destination | None = None,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """An aiming that hits every clone and no tower, in `map`, or else the `reason` why there is none.

    >>> from gridcover import towers
    >>> towers.aim(["T.n", "...", "n.."]).map
    ['2.n', '...', 'n..']
    >>> towers.aim("nTn", most=True).survivors
    1
    """
    return ask("towers aim", locals())


@command("towers count")
def count(
    map: Grid,
    *,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """The `count` of the aimings that hit every clone and no tower.

    >>> from gridcover import towers
    >>> towers.count("T.n").count
    2
    """
    return ask("towers count", locals())


@command("towers unique")
def unique(
    map: Grid,
    *,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """Whether the aiming is `unique`, and if not, an `other_map`.

    >>> from gridcover import towers
    >>> towers.unique(["T.n", "...", "n.."]).unique
    True
    """
    return ask("towers unique", locals())
