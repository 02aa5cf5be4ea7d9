"""A folder that keeps the records of finished shards. Any number of counts can share one."""

import hashlib
import json
from pathlib import Path

from . import _core
from ._answer import Destination
from ._errors import InputError
from ._waiting import next_event, warn


def first_damaged(records: dict[int, tuple[str, bytes]]) -> int | None:
    """The shard whose record cannot be combined, as when its checksum does not match."""
    try:
        next_event(_core.ask("tiles combine", {"records": list(records.values())}, {}, None), None)
    except InputError as error:
        for shard, (name, _) in records.items():
            if name == error.file and error.line is not None:
                return shard
    return None


class Checkpoint:
    def __init__(self, folder: Destination, heading: str, shards: int) -> None:
        """`heading` is the JSON of the keys that every record of this count has."""
        self.folder = Path(folder)
        self.heading = {**json.loads(heading), "shards": shards}
        self.prefix = hashlib.sha256(heading.encode()).hexdigest()[:12]
        self.shards = shards
        self.folder.mkdir(parents=True, exist_ok=True)
        _core.check_writable([self.path(1)])

    def path(self, shard: int | str) -> Path:
        return self.folder / f"{self.prefix}-{shard}-of-{self.shards}.json"

    def keep(self, shard: int, record: str) -> None:
        _core.write(self.path(shard), record.encode())

    def kept(self) -> dict[int, tuple[str, bytes]]:
        """The records that are there, as files. Each is known by what it says, and not by its name alone."""
        records = {}
        for shard in range(1, self.shards + 1):
            if self.path(shard).exists():
                name, record = _core.read(self.path(shard))
                if self.is_record(record, shard):
                    records[shard] = (name, record)
                else:
                    warn(
                        f"{name} is not a record of shard {shard} of this count, so that shard is done again", "unused"
                    )
        while (shard_at_fault := first_damaged(records)) is not None:
            name, _ = records.pop(shard_at_fault)
            warn(f"{name} is damaged, so that shard is done again", "unused")
        return records

    def is_record(self, text: bytes, shard: int) -> bool:
        try:
            record = json.loads(text)
        except ValueError:
            return False
        wanted = {**self.heading, "shard": shard}
        return isinstance(record, dict) and all(record.get(key) == value for key, value in wanted.items())
