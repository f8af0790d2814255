"""Ways of playing at many tables, and what the playing costs the server."""

import asyncio
import gc
import itertools
from contextlib import asynccontextmanager
from time import perf_counter
from typing import NamedTuple

import aiohttp

from benchmarks.server.tables import SEATS

BETWEEN_MOVES = 2.0
BETWEEN_PINGS = 10.0
_SITTING_DOWN_AT_ONCE = 25
_LEAD_IN = 0.5
"""Time for this process to start its thousands of tasks, before anything is due."""


class Cost(NamedTuple):
    cpu_ms: float
    """Per move, with its share of the deals."""
    bytes: float
    """Per move, to each client."""


@asynccontextmanager
async def seated(service, count):
    tables = [service.new_table(seed) for seed in range(count)]
    door = asyncio.Semaphore(_SITTING_DOWN_AT_ONCE)

    async def sit_down(table):
        async with door:
            await table.sit_down(http, service.ports)

    async with aiohttp.ClientSession(raise_for_status=True) as http:
        await asyncio.gather(*map(sit_down, tables))
    yield tables
    for table in tables:
        table.leave()


async def cost_of(play, service, tables):
    """Run `play(table)` at all the tables at once."""

    def meters():
        moves = sum(table.moves for table in tables)
        received = sum(socket.received for table in tables for socket in table.sockets)
        return moves, service.cpu_seconds(), received

    # A collection in this process would pass for the server's slowness.
    gc.disable()
    before = meters()
    await asyncio.gather(*map(play, tables))
    moves, cpu, received = (b - a for a, b in zip(before, meters(), strict=True))
    gc.enable()
    return Cost(1000 * cpu / moves, received / moves / SEATS)


def flat_out(moves):
    async def play(table):
        for _ in range(moves):
            await table.move()

    return play


async def whole_game(table):
    await table.move()
    while not table.won:
        await table.move()


def like_people(seconds, delays, random):
    """Move and ping by the clock, and add to `delays` how long each move took to reach everyone.

    A delay runs from when the move was due, so a stall counts against every move that it holds up.
    """
    # One clock for all, or the tables that this process woke late would move together ever after.
    began = perf_counter() + _LEAD_IN

    async def ping(table, seat):
        for due in itertools.count(began + random.uniform(0, BETWEEN_PINGS), BETWEEN_PINGS):
            await asyncio.sleep(due - perf_counter())
            table.ping(seat)

    async def play(table):
        pinging = [asyncio.create_task(ping(table, seat)) for seat in range(SEATS)]
        try:
            first = began + random.uniform(0, BETWEEN_MOVES)
            for number in range(round(seconds / BETWEEN_MOVES)):
                due = first + number * BETWEEN_MOVES
                await asyncio.sleep(due - perf_counter())
                await table.move()
                delays.append(perf_counter() - due)
        finally:
            for task in pinging:
                task.cancel()

    return play
