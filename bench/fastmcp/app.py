"""The API that both servers call. It does as little as it can, so that their own cost shows."""

import argparse
import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import uvicorn

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
created = 0


async def app(scope: Message, receive: Receive, send: Send) -> None:
    """Makes an issue for a caller with the token. Any other path tells how many it has made."""
    global created
    sent, more = b"", True
    while more:
        part = await receive()
        if part["type"] == "http.disconnect":
            return
        sent, more = sent + part["body"], part["more_body"]
    reply: dict[str, Any]
    if not scope["path"].endswith("/issues"):
        status, reply = 200, {"created": created}
    elif (b"authorization", b"Bearer app-token") in scope["headers"]:
        created += 1
        status, reply = 201, {"number": 1, "state": "open", **json.loads(sent)}
    else:
        status, reply = 401, {}
    body = json.dumps(reply).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listen", required=True, metavar="HOST:PORT")
    host, port = parser.parse_args().listen.split(":")
    uvicorn.run(app, host=host, port=int(port), lifespan="off", log_level="error", timeout_keep_alive=600)
