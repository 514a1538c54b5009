#!/usr/bin/env python3
"""Measures calls and listings on toolspec and on tuned rmcp, side by side. Needs wrk and two cores."""

import argparse
import json
import random
import statistics
import tempfile
from pathlib import Path
from typing import Any

from harness import Server, build, mcp_request, print_table, requests_per_second, serving

LARGE = 64 * 1024
WORDS = "the of and to in is that for it as with was on be by request server value timeout between".split()
OTHER_SCRIPTS = "данные запрос сервер 要求 数据 服务器 café größe".split()


def prose(words: list[str], seed: random.Random) -> str:
    """64 KiB of lines about 70 bytes long, with a quotation now and then."""
    lines, size = list[str](), 0
    while size < LARGE:
        line = [f'"{word}"' if seed.random() < 0.02 else word for word in seed.choices(words, k=14)]
        lines.append(" ".join(line))
        size += len(lines[-1].encode()) + 1
    return "\n".join(lines)


def records(seed: random.Random) -> dict[str, dict[str, Any]]:
    small = {"text": "Hello from the benchmark", "count": 3, "tags": ["alpha", "beta"]}
    return {
        "Small call": small,
        "64 KiB call": {**small, "text": prose(WORDS, seed)},
        "64 KiB, nothing to escape": {**small, "text": "x" * LARGE},
        "64 KiB, not ASCII": {**small, "text": prose(OTHER_SCRIPTS, seed)},
        "64 KiB in 4,000 tags": {**small, "tags": [f"tag-{seed.getrandbits(36):09x}" for _ in range(4000)]},
    }


def compare(servers: list[Server], seconds: int, rounds: int) -> None:
    cases = {
        name: (mcp_request("tools/call", {"name": "echo", "arguments": record}), "structuredContent", record)
        for name, record in records(random.Random()).items()
    }
    listing = mcp_request("tools/list", {})
    tools = listing.send(servers[0].url)["result"]["tools"]
    size = len(json.dumps(tools, separators=(",", ":"))) // 1024
    rows = []
    for name, (request, key, expected) in {**cases, f"`tools/list`, {size} KiB": (listing, "tools", tools)}.items():
        if any(request.send(server.url)["result"][key] != expected for server in servers):
            raise SystemExit(f"{name}: a server gave a wrong answer")
        # The servers take turns, so that a change in the machine's load touches both.
        runs = [[requests_per_second(server.url, request, seconds) for server in servers] for _ in range(rounds)]
        ours, theirs = (statistics.median(rates) for rates in zip(*runs))
        rows.append([name, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}×"])
    print_table(["Requests a second", "toolspec", "rmcp", "Ratio"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=3, help="the length of one run")
    parser.add_argument("--rounds", type=int, default=3, help="the runs whose median is shown")
    parser.add_argument("--binaries", type=Path, metavar="DIR", help="programs that are built already")
    options = parser.parse_args()
    binaries = options.binaries or build("toolspec-bench", "toolspec-bench-rmcp")
    with tempfile.TemporaryDirectory() as folder, serving([binaries / "toolspec-bench"]) as ours:
        listing = Path(folder, "listing.json")
        listing.write_text(json.dumps(mcp_request("tools/list", {}).send(ours.url)["result"]))
        with serving([binaries / "toolspec-bench-rmcp", "--listing", listing]) as theirs:
            servers = [ours, theirs]
            rows = [
                ["From start to the first listing", *(f"{server.first_answer_ms:.0f} ms" for server in servers)],
                ["Memory, idle", *(f"{server.memory_mib():.1f} MiB" for server in servers)],
            ]
            compare(servers, options.seconds, options.rounds)
            rows.append(["Memory after the load", *(f"{server.memory_mib():.1f} MiB" for server in servers)])
            print_table(["", "toolspec", "rmcp"], rows)


if __name__ == "__main__":
    main()
