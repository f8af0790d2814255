"""All the tables that this server has in memory, kept in step with the store."""

import asyncio
import logging
import re
from collections.abc import Coroutine
from contextlib import suppress
from time import monotonic

from aiohttp import WSCloseCode

from coucou.protocol import Refusal
from coucou.server.alarm import secure_random
from coucou.server.connection import Connection
from coucou.server.journal import first_entry
from coucou.server.limits import Limits, Visitor
from coucou.server.room import Room
from coucou.store.base import Store, StoreUnavailable
from coucou.table import lobby
from coucou.table.evolve import evolve
from coucou.table.state import Settings, Table

log = logging.getLogger(__name__)

_CODE = re.compile("[0-9]{6}")


class Hub:
    def __init__(self, store: Store, limits: Limits, defaults: Settings) -> None:
        self.store = store
        self.rooms: dict[str, Room] = {}
        self._limits = limits
        self._defaults = defaults
        self._tasks: set[asyncio.Task[None]] = set()
        self._unannounced: set[str] = set()
        self._hinted: set[str] = set()
        self._news = asyncio.Event()
        store.on_change = self._look_soon
        self._duties = [asyncio.create_task(duty) for duty in (self._watch(), self._expire())]

    async def create(self, name: str, device: str, *, solo: bool) -> str:
        table = Table(self._defaults)
        table, _ = evolve(table, lobby.admit(table, name, device))
        facts = lobby.start_solo(table, secure_random.getrandbits(64)) if solo else []
        if await self.store.count() >= self._limits.tables:
            raise Refusal("server_full", f"this server holds at most {self._limits.tables} tables")
        while True:
            # No leading zero, which people drop when they read a code out.
            code = str(secure_random.randrange(100_000, 1_000_000))
            if await self.store.create(code, first_entry(table, facts)):
                return code

    async def find(self, code: str, visitor: Visitor) -> Room:
        """The table's room, up to date."""
        if not _CODE.fullmatch(code):
            raise Refusal("unknown_table", "a code has six digits")
        visitor.may_try(code)
        room = self.rooms.get(code) or Room(code, self.store, self._limits, self._spawn)
        room.last_used = monotonic()
        try:
            await room.refresh()
        except Refusal:
            visitor.may_try(code)
            visitor.missed(code)
            raise
        # Again, or a thousand guesses sent at once would all pass before the first is counted.
        visitor.may_try(code)
        visitor.found(code)
        return self.rooms.setdefault(code, room)

    def enter(self, room: Room, connection: Connection) -> None:
        room.enter(connection)
        self._unannounced.add(room.code)
        self._look_soon(room.code)

    def leave(self, room: Room, connection: Connection) -> None:
        room.leave(connection)
        self._unannounced.add(room.code)
        self._news.set()

    def connections(self) -> list[Connection]:
        return [c for room in self.rooms.values() for c in room.audience.connections]

    async def send_everyone_away(self) -> None:
        """Close the sockets in a way that tells clients to come back."""
        leaving = self.connections()
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await asyncio.gather(
                    *(c.socket.close(code=WSCloseCode.SERVICE_RESTART) for c in leaving)
                )
        for connection in leaving:
            connection.drop()

    async def close(self) -> None:
        for duty in self._duties:
            duty.cancel()
        await asyncio.gather(*self._duties, *self._tasks, return_exceptions=True)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _look_soon(self, code: str) -> None:
        if code in self.rooms:
            self._hinted.add(code)
            self._news.set()

    async def _watch(self) -> None:
        """Look at a table when there is a hint of news, and at all of them now and then."""
        next_round = monotonic()
        healthy = True
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(max(0, next_round - monotonic())):
                    await self._news.wait()
            self._news.clear()
            codes, self._hinted = self._hinted, set()
            if full_round := monotonic() >= next_round:
                next_round = monotonic() + self._limits.poll_every
                codes = set(self.rooms)
            try:
                await self._exchange_news(codes, renew_lease=full_round)
            except StoreUnavailable as error:
                if healthy:
                    log.error("The database is unavailable: %s", error)
                healthy = False
            else:
                if full_round and not healthy:
                    log.info("The database is back")
                    healthy = True
            if full_round:
                self._unload_idle()

    async def _exchange_news(self, codes: set[str], *, renew_lease: bool) -> None:
        changed, self._unannounced = self._unannounced, set()
        present = {c: self.rooms[c].audience.devices() if c in self.rooms else () for c in changed}
        try:
            if present or (renew_lease and self.rooms):
                await self.store.announce(present, self._limits.presence_lease)
        except StoreUnavailable:
            self._unannounced |= changed
            raise
        attended = [code for code in codes if self.rooms[code].audience.connections]
        if attended:
            for code, status in (await self.store.survey(attended)).items():
                self.rooms[code].observe(status)

    def _unload_idle(self) -> None:
        cutoff = monotonic() - self._limits.unload_after
        for code, room in list(self.rooms.items()):
            if not room.audience.connections and room.last_used < cutoff:
                del self.rooms[code]
                self._hinted.discard(code)

    async def _expire(self) -> None:
        while True:
            # The wait comes first, so that people can reconnect after a long outage.
            await asyncio.sleep(min(600, self._limits.expire_after / 4))
            with suppress(StoreUnavailable):
                if expired := await self.store.expire(self._limits.expire_after):
                    log.info("%d abandoned tables expired", expired)
