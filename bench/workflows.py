#!/usr/bin/env python3
"""Measures durable workflows beside DBOS and duroxide. Needs wrk and two cores.

Each engine has one core. Ours is called through MCP with a key, and the peers in process.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from harness import LOAD_CORE, ROOT, SERVER_CORE, TARGET, Client, build, print_table, python_for
from harness import requests_per_second, require, reset_settings, serving

PEERS = ROOT / "bench" / "durable"
CALLERS = (1, 8, 32)

Node = dict[str, Any]


def compute(name: str, value: str) -> Node:
    return {"id": name, "type": "core.set", "params": {"values": {"n": value}}}


def insert(name: str) -> Node:
    return {"id": name, "type": "table.insert", "params": {"table": "counts", "row": {"n": "{{ input.n }}"}}}


def publish(client: Client, name: str, steps: list[Node], body: str, loop_body: Node | None = None) -> None:
    """A flow tool that runs `steps` in turn, and answers with `body`."""
    tool = {"name": name, "description": "Gives n + 3.", "inputs": [{"name": "n", "type": "integer", "required": True}]}
    nodes: list[Node] = [{"id": "start", "type": "trigger.tool", "params": tool}, *steps]
    nodes.append({"id": "end", "type": "core.respond", "params": {"body": body}})
    edges = [{"from": one["id"], "to": after["id"]} for one, after in zip(nodes, nodes[1:])]
    if loop_body:
        nodes.append(loop_body)
        edges.append({"from": steps[0]["id"], "port": "each", "to": loop_body["id"]})
    workflow = client.route("POST", "/workflows", {"name": name, "graph": {"nodes": nodes, "edges": edges}})
    client.route("POST", f"/workflows/{workflow['id']}/publish", {})


def milliseconds(client: Client, tool: str, n: int, times: int) -> float:
    def once() -> float:
        answer = client.call(tool, {"n": n})
        require(answer.get("body") == n + 3, f"{tool} gave {answer}")
        return client.last_ms

    return statistics.median(once() for _ in range(times))


def ours(server: Path, database: str, seconds: int) -> dict[str, list[float]]:
    store = ["--data", str(Path(database.removeprefix("sqlite:///")).parent)] if database.startswith("sqlite") else ["--database", database]
    key = subprocess.run([server, *store, "key", "create"], stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
    with serving([server, *store, "--rate-limit", "0"], key) as running:
        client = Client(running.url, key)
        client.route("POST", "/tables", {"name": "counts", "columns": [{"key": "n", "type": "integer"}]})
        values = {"a": "input", "b": "steps.a", "c": "steps.b"}
        publish(client, "compute", [compute(name, f"{{{{ {last}.n + 1 }}}}") for name, last in values.items()], "{{ steps.c.n }}")
        publish(client, "insert", [insert(name) for name in values], "{{ input.n + 3 }}")
        each = {"id": "each", "type": "core.foreach", "params": {"items": "{{ range(input.n) }}"}}
        publish(client, "loop", [each], "{{ steps.each.count + 3 }}", compute("body", "{{ steps.each.item }}"))

        cases = {
            "Three computed steps": ("compute", 1, 200),
            "Three table writes": ("insert", 1, 200),
            "A loop over 1,000 items": ("loop", 1000, 5),
            "A loop over 10,000 items": ("loop", 10_000, 5),
        }
        print_table(["A flow tool on an idle server", "Median"], [[name, f"{milliseconds(client, *case):.1f} ms"] for name, case in cases.items()])
        # A flow tool answers when its run has ended, so each request is a finished run.
        rates = {
            f"toolspec, {steps}": [requests_per_second(running.url, client.tool_request(tool, {"n": 1}), seconds, callers) for callers in CALLERS]
            for steps, tool in {"computed steps": "compute", "table writes": "insert"}.items()
        }
        client.connection.close()
        require(not client.route("GET", "/runs?status=failed", {})["runs"], "a run failed")
        client.connection.close()
    return rates


def peer(name: str, database: str, callers: int, seconds: int) -> float:
    command = [str(python_for(PEERS)), str(PEERS / "peer.py"), name, database, str(callers), str(seconds)]
    printed = subprocess.run(["taskset", "-c", SERVER_CORE, *command], stdout=subprocess.PIPE, text=True, check=True).stdout
    return float(printed.split()[-1])


def compare(server: Path, fresh: Callable[[], str], seconds: int) -> None:
    rates = ours(server, fresh(), seconds)
    peers = {name: [peer(name.lower(), fresh(), callers, seconds) for callers in CALLERS] for name in ("DBOS", "duroxide")}
    fastest = max(max(row) for row in peers.values())
    rows = [[name, *(f"{rate:,.0f}" for rate in row), f"{max(row) / fastest:.1f}×"] for name, row in (rates | peers).items()]
    print_table(["Runs a second", *(f"{callers} at a time" for callers in CALLERS), "Best, over the faster peer's"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", help="a server to make databases on, in place of SQLite. Needs psql")
    parser.add_argument("--binaries", type=Path, metavar="DIR", help="programs that are built already")
    parser.add_argument("--seconds", type=int, default=3, help="the length of one run")
    options = parser.parse_args()
    reset_settings()
    os.environ["TOOLSPEC_MASTER_KEY"] = os.urandom(32).hex()
    server = (options.binaries or build("toolspec-server", "toolspec-bench", "toolspec-bench-rmcp")) / "toolspec-server"
    os.sched_setaffinity(0, [int(LOAD_CORE)])
    made: list[str] = []

    def psql(statement: str) -> None:
        subprocess.run(["psql", "--quiet", options.postgres, "--command", statement], check=True)

    # The stores go on the disk that the build is on: the temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=TARGET) as folder:

        def fresh() -> str:
            if not options.postgres:
                file = Path(tempfile.mkdtemp(dir=folder), "peer.db")
                file.touch()
                return f"sqlite:///{file}"
            made.append(f"bench_{uuid.uuid4().hex}")
            psql(f"CREATE DATABASE {made[-1]}")
            return str(urlsplit(options.postgres)._replace(scheme="postgresql", path=made[-1]).geturl())

        try:
            compare(server, fresh, options.seconds)
        finally:
            for database in made:
                psql(f"DROP DATABASE {database} WITH (FORCE)")


if __name__ == "__main__":
    main()
