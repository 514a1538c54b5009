"""The work that the servers are given, the app that they call, and what was acknowledged.

Every piece of work has a name, such as `event-7`. It leaves marks in a table without a key, and pays the app under
its name, so whatever is done twice shows twice.
"""

import http.client
import itertools
import json
import random
import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]
KINDS = ("row", "call", "event", "run")
CLIENTS_OF_A_KIND = 3
# From nginx when a server is dead or silent, and from a server without its database.
UNAVAILABLE = (502, 503, 504)


class App(ThreadingHTTPServer):
    """Notes each payment, and is slow enough that every server always has some under way."""

    request_queue_size = 256

    def __init__(self, seed: int) -> None:
        payments: list[str] = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                time.sleep(random.Random(f"{seed}{self.path}").uniform(0.05, 0.6))
                self.send_response(204)
                self.end_headers()

            def do_POST(self) -> None:
                payments.append(self.path.removeprefix("/"))
                self.do_GET()

            def log_message(self, format: str, *args: object) -> None:
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.payments, self.address = payments, f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request: object, client_address: object) -> None:
        """A killed server leaves its requests unread."""


def node(name: str, kind: str, /, **params: object) -> Json:
    return {"id": name, "type": kind, "params": params}


def mark(name: str) -> Json:
    return node(name, "table.insert", table="marks", row={"name": f"{{{{ input.name }}}} {name}"})


class Load:
    def __init__(self, address: str, key: str, app: str, seed: int) -> None:
        self.address, self.key, self.seed = address, key, seed
        self.stopping = threading.Event()
        # By the name of each piece of work that was acknowledged, the ids of the runs that it was told.
        self.acknowledged: dict[str, set[str]] = {}
        self.unanswered: list[str] = []
        self.wrong: list[str] = []

        self.table = self.make("/tables", {"name": "marks", "columns": [{"key": "name", "type": "text"}]})["id"]
        self.make("/tables", {"name": "latest", "columns": [{"key": "name", "type": "text", "isKey": True}]})
        pay = node("pay", "http.request", method="POST", url=f"http://{app}/{{{{ input.name }}}}")
        read = node("read", "http.request", method="GET", url=f"http://{app}/read/{{{{ input.name }}}}")
        out, called = node("out", "core.respond", body="{{ input.name }}"), node("in", "trigger.called")
        # It takes a lock that every server needs.
        shared = node("shared", "table.upsert", table="latest", row={"name": "call"})
        inputs = [{"name": "name", "type": "string", "required": True}]
        self.publish("call", [node("in", "trigger.tool", name="note", description="Notes a name.", inputs=inputs), mark("first"), shared, mark("last"), out])
        hooked = self.publish("event", [node("in", "trigger.webhook"), mark("first"), pay, mark("last"), out])
        self.hook = urlsplit(self.make(f"/workflows/{hooked}/webhooks/in", {})["url"]).path
        child = self.publish("child", [called, pay, out])
        wait = node("wait", "core.wait", ms="{{ input.wait }}")
        call = node("call", "core.call", ref=child, input={"name": "{{ input.name }}"})
        self.parent = self.publish("run", [called, read, mark("first"), wait, call, mark("last"), out])
        self.publish("tick", [node("in", "trigger.cron", schedule="* * * * *"), out | {"params": {"body": "{{ input.scheduledAt }}"}}])
        self.scheduled_from = time.time()

    def send(self, path: str, body: Json, headers: dict[str, str] | None = None) -> Json | None:
        """None if a fault got in the way. Any other refusal is wrong, and so is an internal error."""
        usual = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
        connection = http.client.HTTPConnection(self.address, timeout=30)
        try:
            connection.request("POST", path, json.dumps(body), usual | (headers or {}))
            reply = connection.getresponse()
            status, text = reply.status, reply.read()
        except (OSError, http.client.HTTPException):
            return None
        finally:
            connection.close()
        if (status >= 300 and status not in UNAVAILABLE) or b'"internal' in text:
            self.wrong.append(f"{path} answered {status} {text[:300]!r}")
        return dict(json.loads(text)) if status < 300 else None

    def make(self, path: str, body: Json) -> Json:
        made = self.send(path, body)
        if made is None:
            raise SystemExit(f"{path} failed before any fault: {self.wrong}")
        return made

    def publish(self, name: str, nodes: list[Json]) -> str:
        edges = [{"from": one["id"], "to": after["id"]} for one, after in itertools.pairwise(nodes)]
        workflow: str = self.make("/workflows", {"name": name, "graph": {"nodes": nodes, "edges": edges}})["id"]
        self.make(f"/workflows/{workflow}/publish", {})
        return workflow

    def row(self, name: str, _: random.Random) -> None:
        if self.send(f"/tables/{self.table}/rows", {"cells": {"name": name}}):
            self.acknowledged[name] = set()
        else:
            self.unanswered.append(name)

    def call(self, name: str, _: random.Random) -> None:
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "note", "arguments": {"name": name}}}
        answer = (self.send("/mcp", message) or {}).get("result", {}).get("structuredContent", {})
        if answer.get("body") == name:
            self.acknowledged[name] = set()
        else:
            self.unanswered.append(name)

    def event(self, name: str, chance: random.Random) -> None:
        self.repeat(name, chance, lambda: self.send(self.hook, {"name": name}, {"Idempotency-Key": name}))

    def run(self, name: str, chance: random.Random) -> None:
        order = {"input": {"name": name, "wait": chance.choice([0, 50, 1500])}, "idempotencyKey": name}
        self.repeat(name, chance, lambda: self.send(f"/workflows/{self.parent}/runs", order))

    def repeat(self, name: str, chance: random.Random, start: Callable[[], Json | None]) -> None:
        """Starts a run as a sender with a key would: until it is answered, and sometimes once more."""
        for _ in range(chance.choice([1, 1, 2])):
            while not (answer := start()):
                self.unanswered.append(name)
                if self.stopping.wait(0.2):
                    return
            self.acknowledged.setdefault(name, set()).add(answer["runId"])

    def client(self, kind: str, number: int) -> None:
        chance, work = random.Random(f"{self.seed} {kind} {number}"), getattr(self, kind)
        for serial in itertools.count(number, CLIENTS_OF_A_KIND):
            work(f"{kind}-{serial}", chance)
            if self.stopping.wait(chance.uniform(0.05, 0.4)):
                return
