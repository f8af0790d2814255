"""How the readers grow with a file, and how fast `coucou --help` starts. Prints Markdown.

python -m benchmarks.terminal
"""

import json
import os
import subprocess
import sys
import time
import tomllib
import tracemalloc
from contextlib import suppress
from functools import partial
from statistics import median

import coucou
from coucou.files import parse_house_rules, parse_record
from coucou.files.disk import LARGEST_FILE

HOUSE_RULES = 'name = "coucou"\nchips = 3\n'


def game(chips):
    """Twenty players, the most there can be. Five chips each make the longest usual game."""
    played, bot = coucou.Game(20, seed=1, chips=chips), coucou.bot("casual")
    while not played.over:
        played.play(bot(played.view()))
    return played.record().encode()


def endless_ties(size):
    """Nobody ever pays, so it is as long as need be."""
    deal = {"cards": "7C 7D 7H", "moves": ["keep", "keep"]}
    deals = [deal] * (size // len(json.dumps(deal) + ", ") - 10)
    rules = {"name": "chase-the-ace", "all_tied": "void"}
    record = {"format": 1, "rules": rules, "players": ["A", "B"], "first_dealer": 0}
    return json.dumps(record | {"deals": deals}).encode()


def commented(size):
    comment = "# As we play it on Sundays.\n"
    return (HOUSE_RULES + comment * (size // len(comment) - 1)).encode()


def cpu_seconds(work, rounds):
    def once():
        began = time.process_time()
        work()
        return time.process_time() - began

    return median(once() for _ in range(rounds))


def peak_bytes(work):
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def measure_readers():
    records = parse_record, json.loads
    rules = parse_house_rules, lambda data: tomllib.loads(data.decode())
    print("| file | size | time | time per MB | against the bare parser | peak memory per MB |")
    print("|---|--:|--:|--:|--:|--:|")
    for label, data, (read, parse) in (
        ("record: 20 players, 5 chips", game(5), records),
        ("record: 20 players, 50 chips", game(50), records),
        ("record: endless ties", endless_ties(LARGEST_FILE // 10), records),
        ("record: endless ties", endless_ties(LARGEST_FILE), records),
        ("house rules with comments", commented(LARGEST_FILE // 10), rules),
        ("house rules with comments", commented(LARGEST_FILE), rules),
    ):
        megabytes = len(data) / 10**6
        rounds = max(1, min(15, round(3 / megabytes)))
        seconds, bare = (cpu_seconds(partial(work, data), rounds) for work in (read, parse))
        print(
            f"| {label} | {len(data) / 1000:,.0f} kB | {1000 * seconds:,.0f} ms"
            f" | {seconds / megabytes:.2f} s | {seconds / bare:.0f} ×"
            f" | {peak_bytes(partial(read, data)) / len(data):.0f} MB |"
        )


def measure_refusals():
    def refuse(read, data):
        with suppress(coucou.CoucouError):
            read(data)
            raise AssertionError("the file was accepted")

    print("\n| refused file | record | house rules |\n|---|--:|--:|")
    for label, data in (
        ("one byte over 10 MB", b" " * (LARGEST_FILE + 1)),
        ("10 MB of `[`", b"[" * LARGEST_FILE),
    ):
        readers = (parse_record, parse_house_rules)
        times = (cpu_seconds(partial(refuse, read, data), 3) for read in readers)
        print(f"| {label} |", " | ".join(f"{1000 * seconds:.0f} ms" for seconds in times), "|")


def measure_start():
    def clocks():
        times = os.times()
        return time.perf_counter(), times.children_user + times.children_system

    def run(*arguments):
        began = clocks()
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
        return [end - start for start, end in zip(began, clocks(), strict=True)]

    runs = [run("-m", "coucou", "--help") + run("-c", "import typer") for _ in range(21)]
    wall, cpu, _, bare = map(median, zip(*runs, strict=True))
    print(
        f"\n`coucou --help` takes {cpu:.2f} s of CPU time, {cpu / bare:.1f} × a bare"
        f" `import typer`, and {wall:.2f} s by the clock."
    )


if __name__ == "__main__":
    measure_readers()
    measure_refusals()
    measure_start()
