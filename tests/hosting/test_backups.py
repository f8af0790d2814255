"""A backup taken while a server runs, as docs/hosting.md describes it."""

import sqlite3
import subprocess
from contextlib import closing

from tests.hosting.servers import server_in_process
from tests.store.databases import is_postgres
from tests.support.client import next_to_move, play_out
from tests.support.programs import require


def copy_sqlite(source, target):
    """What the sqlite3 command's `.backup` and `.restore` do."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def back_up(location, file):
    if is_postgres(location):
        subprocess.run([require("pg_dump"), "-Fc", "-f", file, location], check=True)
    else:
        copy_sqlite(location, file)


def restore(location, file):
    if is_postgres(location):
        flags = ["--clean", "--if-exists", "--single-transaction", "-d", location]
        subprocess.run([require("pg_restore"), *flags, file], check=True)
    else:
        copy_sqlite(file, location)


async def test_a_backup_brings_back_the_table_as_it_was(location, tmp_path):
    async with server_in_process(location) as guests:
        people = await guests.table(5, chips=1)
        await people[0].do("start")
        mover = await next_to_move(people)
        then = mover.seq, list(mover.events)
        back_up(location, tmp_path / "backup")
        await play_out(people)
    restore(location, tmp_path / "backup")
    async with server_in_process(location) as guests:
        back = await guests.connect(mover.code, mover.token)
        assert (back.seq, back.events) == then
        await back.play("swap")
