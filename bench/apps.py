#!/usr/bin/env python3
"""Measures toolspec-server's calls, search, listing and import, with a key. Needs wrk and two cores.

Each server has one core. The load and the app that is called share the other.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from catalogue import Catalogue
from harness import LOAD_CORE, ROOT, TARGET, Client, Request, build, mcp_request, print_table, python_for
from harness import requests_per_second, require, reset_settings, serving

PEER = ROOT / "bench" / "fastmcp"
APP_TOKEN = "app-token"
ACTION = "app:tracker#createIssue"
ISSUE = {"title": "The export is slow", "body": "It takes a minute for ten rows.", "labels": ["bug", "export"]}
CREATED = {"number": 1, "state": "open", **ISSUE}
CALLERS = (1, 8, 32)
APPS, ACTIONS_EACH, QUERIES, FUNCTIONS, EDITS = 40, 500, 500, 1000, 20


@dataclass(frozen=True)
class Load:
    seconds: int
    rounds: int

    def medians(self, runs: Sequence[Callable[[int], float]]) -> list[float]:
        """The runs take turns, so that a change in the machine's load touches all."""
        rounds = [[run(self.seconds) for run in runs] for _ in range(self.rounds)]
        return [statistics.median(rates) for rates in zip(*rounds)]


def tracker(url: str) -> dict[str, Any]:
    text = {"type": "string"}
    fields = {"title": text, "body": text, "labels": {"type": "array", "items": text}}
    content = {"application/json": {"schema": {"type": "object", "required": ["title"], "properties": fields}}}
    operation = {
        "operationId": "createIssue",
        "summary": "Create an issue",
        "parameters": [{"name": "project", "in": "path", "required": True, "schema": text}],
        "requestBody": {"required": True, "content": content},
        "responses": {"201": {"description": "The issue.", "content": content}},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tracker", "version": "1"},
        "servers": [{"url": url}],
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
        "security": [{"token": []}],
        "paths": {"/projects/{project}/issues": {"post": operation}},
    }


@dataclass(frozen=True)
class Bench:
    binaries: Path
    python: Path
    folder: Path
    app: str
    load: Load
    corpus: Path

    @contextmanager
    def server(self) -> Iterator[Client]:
        """A server on a new embedded store, with the tracker imported and connected."""
        command = [str(self.binaries / "toolspec-server"), "--data", tempfile.mkdtemp(dir=self.folder)]
        key = subprocess.run([*command, "key", "create"], stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
        with serving([*command, "--rate-limit", "0", "--allow-egress", urlsplit(self.app).netloc], key) as server:
            client = Client(server.url, key)
            client.route("POST", "/apps/import", {"id": "tracker", "document": json.dumps(tracker(self.app))})
            client.route("POST", "/apps/tracker/connections", {"credentials": {"token": APP_TOKEN}})
            yield client
            client.connection.close()

    def calls(self) -> None:
        document, arguments = self.folder / "tracker.json", {"project": "web", **ISSUE}
        document.write_text(json.dumps(tracker(self.app)))
        with self.server() as ours, serving([self.python, PEER / "server.py", document]) as theirs:
            invoke = {"ref": ACTION, "params": arguments}
            tool = mcp_request("tools/call", {"name": "createIssue", "arguments": arguments})
            direct = Request(json.dumps(ISSUE).encode(), {"Authorization": f"Bearer {APP_TOKEN}"})
            answers = [ours.call("w6w_invoke", invoke)["output"], tool.send(theirs.url)["result"]["structuredContent"]]
            require(answers == [CREATED, CREATED], f"a server gave a wrong answer: {answers}")
            answered = {ours.url: 0.0}

            def run(url: str, request: Request, callers: int, seconds: int) -> float:
                # A tool that fails still answers 200, so the app must confirm the calls.
                before = Request(b"", {}).send(self.app)["created"]
                rate = requests_per_second(url, request, seconds, callers)
                arrived = Request(b"", {}).send(self.app)["created"] - before
                require(arrived >= int(rate * seconds * 0.99), f"{url}: only {arrived} calls reached the app")
                answered[url] = answered.get(url, 0) + rate * seconds * 0.99
                return rate

            sides = [(ours.url, ours.tool_request("w6w_invoke", invoke)), (theirs.url, tool)]
            runs = [partial(run, url, request, callers) for callers in CALLERS for url, request in sides]
            alone, *rates = self.load.medians([partial(run, f"{self.app}/projects/web/issues", direct, 1), *runs])
            ours.connection.close()
            recorded = ours.call("w6w_check_health", {"target": "app:tracker"})["apps"][0]["yourCalls"]
            require(recorded["calls"] >= answered[ours.url] and not recorded["errors"], f"recorded: {recorded}")

        pairs = {f"{callers} at a time": rates[2 * at : 2 * at + 2] for at, callers in enumerate(CALLERS)}
        pairs["Each side's best"] = [max(rates[0::2]), max(rates[1::2])]
        rows = [[name, f"{one:,.0f}", f"{other:,.0f}", f"{one / other:.1f}×"] for name, (one, other) in pairs.items()]
        added = [f"{1000 / rate - 1000 / alone:.2f} ms" for rate in rates[:2]]
        rows.append([f"Mean time added to a direct call of {1000 / alone:.2f} ms", *added, ""])
        print_table(["Calls a second", "`w6w_invoke`", "FastMCP", "Ratio"], rows)

    def search(self) -> None:
        catalogue = Catalogue(seed=1)
        with self.server() as client:
            for number in range(APPS):
                document = json.dumps(catalogue.document(ACTIONS_EACH, self.app))
                client.route("POST", "/apps/import", {"id": f"app{number}", "document": document})
            times = []
            for query in [catalogue.query() for _ in range(QUERIES + 1)]:
                found = client.call("w6w_search_capabilities", {"query": query})
                require(found["outcome"] == "matched" or len(query.split()) > 3, f"nothing was found for {query!r}")
                times.append(client.last_ms)
        first, *later = times
        figures = [first, statistics.median(later), statistics.quantiles(later, n=20)[-1], max(later)]
        row = [f"{QUERIES} queries over {APPS * ACTIONS_EACH:,} actions", *(f"{ms:.1f} ms" for ms in figures)]
        print_table(["`w6w_search_capabilities`", "First", "Median", "p95", "Slowest"], [row])

    def listing(self) -> None:
        catalogue, file = Catalogue(seed=2), self.folder / "listing.json"
        with self.server() as ours:
            params = {"project": "web", "title": "{{ input.title }}"}
            ids = [ours.route("POST", "/functions", catalogue.function(ACTION, params))["id"] for _ in range(FUNCTIONS)]
            after_edit = []
            for number, edited in enumerate(ids[:: FUNCTIONS // EDITS]):
                ours.route("PATCH", f"/functions/{edited}", {"description": f"Edit {number}."})
                listed = {tool["name"]: tool["description"] for tool in ours.tools()}
                require(listed[f"fn__{edited}"] == f"Edit {number}.", "an edit is missing from the next listing")
                after_edit.append(ours.last_ms)
            require(all(f"fn__{one}" in listed for one in ids), "a Function is not listed")
            tools = ours.tools()
            file.write_text(json.dumps({"tools": tools}, separators=(",", ":")))
            with serving([self.binaries / "toolspec-bench-rmcp", "--listing", file]) as theirs:
                request = mcp_request("tools/list", {}, ours.key)
                require(request.send(theirs.url)["result"]["tools"] == tools, "the listings differ")
                runs = [partial(requests_per_second, url, request) for url in (ours.url, theirs.url)]
                one, other = self.load.medians(runs)
        rows = [
            ["Listings a second", f"{one:,.0f}", f"{other:,.0f}", f"{one / other:.1f}×"],
            ["The listing after an edit, which shows it", f"{statistics.median(after_edit):.1f} ms", "", ""],
        ]
        heading = f"`tools/list`, {FUNCTIONS:,} Functions, {file.stat().st_size // 1024} KiB"
        print_table([heading, "toolspec", "rmcp", "Ratio"], rows)

    def imports(self) -> None:
        documents = sorted(self.corpus.glob("openapi/*"), key=lambda path: path.stat().st_size)
        require(bool(documents), f"{self.corpus}/openapi has no documents: set TOOLSPEC_CORPUS")
        largest, times = documents[-1], []
        with self.server() as client:
            for number in range(self.load.rounds):
                client.route("POST", "/apps/import", {"id": f"app{number}", "document": largest.read_text("utf-8")})
                times.append(client.last_ms)
            actions = client.call("w6w_describe", {"ref": "app:app0"})["actions"]
        row = [f"{largest.name}, {largest.stat().st_size // 1024:,} KiB", str(len(actions))]
        figures = [f"{ms:,.0f} ms" for ms in (statistics.median(times), max(times))]
        print_table(["`POST /apps/import`", "Actions", "Median", "Slowest"], [row + figures])


def main() -> None:
    parts = {"calls": Bench.calls, "search": Bench.search, "listing": Bench.listing, "import": Bench.imports}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=parts, help="a part to run, in place of all")
    parser.add_argument("--binaries", type=Path, metavar="DIR", help="programs that are built already")
    parser.add_argument("--seconds", type=int, default=2, help="the length of one run")
    parser.add_argument("--rounds", type=int, default=3, help="the runs whose median is shown")
    options = parser.parse_args()
    corpus = Path(os.environ.get("TOOLSPEC_CORPUS", ROOT.parent / "shared" / "corpus"))
    reset_settings()
    binaries = options.binaries or build("toolspec-server", "toolspec-bench", "toolspec-bench-rmcp")
    python = python_for(PEER)
    os.sched_setaffinity(0, [int(LOAD_CORE)])
    # The stores go on the disk that the build is on: the temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=TARGET) as folder, serving([python, PEER / "app.py"], core=LOAD_CORE) as app:
        load = Load(options.seconds, options.rounds)
        bench = Bench(binaries, python, Path(folder), app.url.removesuffix("/mcp"), load, corpus)
        for name in options.only or parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
