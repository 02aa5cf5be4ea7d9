#!/usr/bin/env python3
"""Times what the Python package adds to a solve. Run it with a Python that has gridcover[dask] installed."""

import os
import signal
import statistics
import threading
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from distributed import Client, LocalCluster
from gridcover import tiles, towers


def seconds(call: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def interrupted() -> None:
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        tiles.count("27x27")
    except KeyboardInterrupt:
        return


def on_workers(workers: int, count: Callable[..., object]) -> float:
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=workers, **options) as cluster, Client(cluster) as client:
        return seconds(partial(count, executor=client.get_executor()), 3)


def main() -> None:
    print(f"the smallest towers.aim, solve included: {1e6 * seconds(lambda: towers.aim('T.n').map, 5000):.0f} us")
    print(f"the smallest tiles.count, likewise: {1e6 * seconds(lambda: tiles.count('1x3').count, 5000):.0f} us")
    symbols = np.full((4000, 4000), ".")
    text = "\n".join(["." * 4000] * 4000)
    for name, grid in (("text", text), ("an array", symbols)):
        print(f"towers.aim on 4000 x 4000 as {name}: {seconds(partial(towers.aim, grid), 5):.3f} s")
    print(f"from Ctrl-C to KeyboardInterrupt: {seconds(interrupted, 3) - 1:.3f} s")
    for count in (
        partial(tiles.count, "24x24", shards=8),
        partial(tiles.count, "3x4x5", pieces="pentominoes:1", shards=16),
    ):
        one, two = on_workers(1, count), on_workers(2, count)
        print(f"{count.args[0]}: {one:.2f} s on one Dask worker, {two:.2f} s on two, {one / two:.2f} times as fast")


if __name__ == "__main__":
    main()
