"""Runs a workflow of three recorded steps on a peer, in process, and prints its runs a second.

Usage: peer.py dbos|duroxide DATABASE_URL CALLERS SECONDS
"""

import importlib
import itertools
import os
import sys
import time
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

# Starts a run with a number, waits for it, and gives its output.
Run = Callable[[int], int]


def on_dbos(url: str, callers: int) -> Run:
    engine = importlib.import_module("dbos").DBOS
    engine(config={"name": "bench", "system_database_url": url, "log_level": "ERROR", "run_admin_server": False})

    def add_one(number: int) -> int:
        return number + 1

    step: Run = engine.step()(add_one)

    def add_three(number: int) -> int:
        return step(step(step(number)))

    run: Run = engine.workflow()(add_three)
    engine.launch()
    return run


def on_duroxide(url: str, callers: int) -> Run:
    engine = importlib.import_module("duroxide")
    provider = engine.SqliteProvider.open(url) if url.startswith("sqlite") else engine.PostgresProvider.connect(url)
    seats = min(callers, 8)
    options = engine.PyRuntimeOptions(seats, seats, dispatcher_poll_interval_ms=2, log_level="error")
    runtime, client = engine.Runtime(provider, options), engine.Client(provider)

    def add_three(context: Any, number: int) -> Generator[Any, int, int]:
        for _ in range(3):
            number = yield context.schedule_activity("add_one", number)
        return number

    runtime.register_activity("add_one", lambda _, number: number + 1)
    runtime.register_orchestration("add_three", add_three)
    runtime.start()

    def run(number: int) -> int:
        name = f"run-{os.getpid()}-{number}"
        client.start_orchestration(name, "add_three", number)
        return int(client.wait_for_orchestration(name, 60_000).output)

    return run


def main() -> None:
    peer, url, callers, seconds = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
    run, numbers = {"dbos": on_dbos, "duroxide": on_duroxide}[peer](url, callers), itertools.count()
    run(next(numbers))
    start = time.perf_counter()

    def call(_: int) -> int:
        finished = 0
        while time.perf_counter() - start < seconds:
            number = next(numbers)
            if run(number) != number + 3:
                raise SystemExit(f"{peer} gave a wrong output")
            finished += 1
        return finished

    with ThreadPoolExecutor(callers) as pool:
        finished = sum(pool.map(call, range(callers)))
    print(finished / (time.perf_counter() - start), flush=True)
    # Both peers leave threads that would keep the process alive.
    os._exit(0)


if __name__ == "__main__":
    main()
