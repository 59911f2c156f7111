"""The server's own schedule for the garbage collector, tried in a process that has little else in it."""

import subprocess
import sys

PRELUDE = """
import asyncio, gc, sys, weakref
from duelhall_server import garbage

connections = [10_000]

class Cycle:
    def __init__(self):
        self.itself = self

async def until(is_so):
    while not is_so():
        await asyncio.sleep(0.01)

async def young_runs(count):
    wanted = gc.get_stats()[1]["collections"] + count
    await until(lambda: gc.get_stats()[1]["collections"] >= wanted)

async def main():
    gc.disable()
    collecting = asyncio.create_task(garbage.keep_collecting(lambda: connections[0]))
    await asyncio.sleep(0)
    await scenario()
    assert not collecting.done()
"""


def run(scenario):
    program = f"{PRELUDE}\n{scenario}\nasyncio.run(main())"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, "")


def test_new_garbage_is_collected_though_the_count_of_objects_hardly_moves():
    run("""
async def scenario():
    cycle = weakref.ref(Cycle())
    await young_runs(1)
    assert cycle() is None
""")


def test_old_garbage_waits_for_growth_that_the_connections_do_not_account_for():
    run("""
async def scenario():
    kept = Cycle()
    cycle = weakref.ref(kept)
    await young_runs(1)
    del kept
    ballast = [[] for _ in range(sys.getallocatedblocks())]
    await young_runs(12)
    assert cycle() is not None
    connections[0] = 0
    await until(lambda: cycle() is None)
""")
