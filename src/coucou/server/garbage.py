"""When to look for garbage in cycles.

Python's own rule goes by how many objects have lived a while, so under steady play it walks every
socket's objects several times a minute. At 1,000 tables each walk stops play for half a second,
and finds nothing: a move leaves no cycles.
"""

import asyncio
import gc
import sys

_LOOK_EVERY = 5


async def collect_when_doubled() -> None:
    """Take the collector over, until cancelled."""
    gc.disable()
    try:
        in_use = sys.getallocatedblocks()
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if sys.getallocatedblocks() > 2 * in_use:
                gc.collect()
                in_use = sys.getallocatedblocks()
    finally:
        gc.enable()
