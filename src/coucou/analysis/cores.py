"""Numbered jobs spread over the processor's cores, with their results in order.

The standard pools will not do: one hangs when a worker dies, the other cannot stop a busy one,
and both queue every job up front.
"""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from coucou.game.errors import CoucouError

Result = TypeVar("Result")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(job: Callable[[int], Result], jobs: int, cores: int) -> Generator[Result, None, None]:
    """`job(0)`, `job(1)` and so on. Closing the generator stops the work at once."""
    workers = min(cores, jobs)
    if workers < 2:
        yield from map(job, range(jobs))
        return
    with ExitStack() as stack:
        pipes = [_start(job, range(first, jobs, workers), stack) for first in range(workers)]
        for number in range(jobs):
            try:
                result = pipes[number % workers].recv()
            except EOFError:
                raise CoucouError("a worker process crashed or was killed") from None
            if isinstance(result, CoucouError):
                raise result
            yield result


def _start(job: Callable[[int], object], numbers: range, stack: ExitStack) -> Connection:
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    stack.enter_context(receiver)
    worker = context.Process(target=_work, args=(job, numbers, sender))
    # Ctrl-C is the parent's to handle, and a child that starts with it ignored keeps it so.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        worker.start()
        stack.callback(worker.join)
        stack.callback(worker.kill)
    finally:
        signal.signal(signal.SIGINT, handler)
        sender.close()
    return receiver


def _work(job: Callable[[int], object], numbers: range, results: Connection) -> None:
    # A full pipe holds a worker back, and a broken one ends a worker whose parent is gone.
    with suppress(BrokenPipeError):
        try:
            for number in numbers:
                results.send(job(number))
        except CoucouError as error:
            results.send(error)
