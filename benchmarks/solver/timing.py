"""Rounds in which the runners take turns, so that a noisy moment falls on all alike."""

from statistics import median
from time import process_time


def timed(work, *arguments):
    """The CPU seconds of all this process's threads, and the result."""
    start = process_time()
    result = work(*arguments)
    return process_time() - start, result


def medians(runners, rounds):
    """The median of each runner's figures. A first round warms up, and does not count."""
    _warm_up, *figures = [[run() for run in runners] for _ in range(1 + rounds)]
    return [median(column) for column in zip(*figures, strict=True)]
