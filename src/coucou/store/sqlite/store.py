"""The store's operations in SQLite.

Each step of a statement hands Python's global lock to the event loop and must win it back. So the
frequent operations are single statements, with many rows packed into one value.
"""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

import msgspec

from coucou.store.base import Row, Status, Store, StoreUnavailable
from coucou.store.grouping import BadEntry, Conflict, Entry, GroupCommit
from coucou.store.sqlite.file import prepare, transaction
from coucou.store.sqlite.worker import Worker

_READ = """
SELECT seq, CAST(body AS BLOB) FROM entries
WHERE code = :code AND seq >= max(:after + 1, coalesce((
    SELECT seq FROM entries WHERE code = :code AND seq > :after AND checkpoint
    ORDER BY seq DESC LIMIT 1
), 0))
ORDER BY seq
"""

_SURVEY = """
SELECT json_group_object(asked.value, json_array(
    (SELECT max(seq) FROM entries WHERE code = asked.value),
    json((
        SELECT json_group_array(device.value)
        FROM presence JOIN servers ON servers.id = server, json_each(devices) AS device
        WHERE code = asked.value AND server <> :server AND leased_until > :now
    ))
))
FROM json_each(:codes) AS asked
"""

_LEASE = "INSERT OR REPLACE INTO servers VALUES (:server, :now + :lease)"

_ANNOUNCE = """
INSERT OR REPLACE INTO presence
SELECT change.key, :server, change.value, :now FROM json_each(:changes) AS change
WHERE EXISTS (SELECT 1 FROM entries WHERE code = change.key)
"""

_IDLE = """
SELECT code FROM entries AS first INDEXED BY tables
WHERE seq = 1
    AND (SELECT written FROM entries WHERE code = first.code ORDER BY seq DESC LIMIT 1) < :cutoff
    AND NOT EXISTS (
        SELECT 1 FROM presence JOIN servers ON servers.id = server
        WHERE code = first.code
            AND CASE devices WHEN '[]' THEN changed ELSE leased_until END >= :cutoff
    )
LIMIT 20
"""

_FORGET_SERVERS = """
DELETE FROM servers WHERE leased_until < :cutoff AND id NOT IN (SELECT server FROM presence)
"""

_statuses = msgspec.json.Decoder(dict[str, tuple[int | None, frozenset[str]]])


class SqliteStore(Store):
    """Servers on one machine may share the file, but learn of each other only by `survey`."""

    def __init__(self, path: Path) -> None:
        self._server = secrets.token_hex(8)
        self._writer = Worker(path)
        self._reader = Worker(path)
        self._commits = GroupCommit(self._write)

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(prepare, path)
        return cls(path)

    async def create(self, code: str, body: bytes) -> bool:
        return await self._commits.add(Entry(code, 1, True, body))

    async def append(self, code: str, seq: int, body: bytes, *, checkpoint: bool = False) -> bool:
        return seq > 1 and await self._commits.add(Entry(code, seq, checkpoint, body))

    async def read(self, code: str, after: int = 0) -> list[Row]:
        return await self._reader.run(partial(_read, code=code, after=after))

    async def survey(self, heads: Mapping[str, int]) -> dict[str, Status]:
        values = {"codes": _json(list(heads)), "server": self._server, "now": time.time()}

        def look(db: sqlite3.Connection) -> dict[str, Status]:
            (found,) = db.execute(_SURVEY, values).fetchone()
            return {
                code: Status(_read(db, code, heads[code]) if head > heads[code] else [], elsewhere)
                for code, (head, elsewhere) in _statuses.decode(found).items()
                if head is not None
            }

        return await self._reader.run(look)

    async def announce(self, changes: Mapping[str, Collection[str]], lease: float) -> None:
        values = {
            "changes": _json({code: list(devices) for code, devices in changes.items()}),
            "server": self._server,
            "now": time.time(),
            "lease": lease,
        }

        def write(db: sqlite3.Connection) -> None:
            with transaction(db):
                db.execute(_LEASE, values)
                db.execute(_ANNOUNCE, values)

        await self._writer.run(write)

    async def expire(self, idle: float) -> int:
        delete_some = partial(_delete_idle, cutoff=time.time() - idle)
        total = 0
        while deleted := await self._writer.run(delete_some):
            total += deleted
        return total

    async def count(self) -> int:
        query = "SELECT count(*) FROM entries INDEXED BY tables WHERE seq = 1"
        return int(await self._reader.run(lambda db: db.execute(query).fetchone()[0]))

    async def close(self) -> None:
        await self._commits.finish()
        with suppress(StoreUnavailable):  # The lease then runs out by itself.
            await self.announce({}, lease=0)
        await self._reader.close()
        await self._writer.close()

    async def _write(self, group: Sequence[Entry]) -> list[bool]:
        await self._writer.run(partial(_insert, group=group))
        return [True] * len(group)


def _read(db: sqlite3.Connection, code: str, after: int) -> list[Row]:
    return [Row(*row) for row in db.execute(_READ, {"code": code, "after": after})]


def _insert(db: sqlite3.Connection, group: Sequence[Entry]) -> None:
    rows = ", ".join(["(?1, ?, ?, ?, ?)"] * len(group))
    values = [time.time(), *(value for entry in group for value in entry)]
    try:
        db.execute(
            f"INSERT INTO entries (written, code, seq, checkpoint, body) VALUES {rows}", values
        )
    except sqlite3.IntegrityError as error:
        raise Conflict from error
    except sqlite3.OperationalError:
        raise
    except (sqlite3.DatabaseError, OverflowError, UnicodeError) as error:
        raise BadEntry(str(error)) from error


def _delete_idle(db: sqlite3.Connection, cutoff: float) -> int:
    """Delete a few tables only, so that moves get their turn at the disk."""
    with transaction(db):
        codes = db.execute(_IDLE, {"cutoff": cutoff}).fetchall()
        db.executemany("DELETE FROM entries WHERE code = ?", codes)
        db.executemany("DELETE FROM presence WHERE code = ?", codes)
        db.execute(_FORGET_SERVERS, {"cutoff": cutoff})
    return len(codes)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
