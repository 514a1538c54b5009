"""FastMCP's `from_openapi` at its fastest: uvloop, httptools, no sessions, JSON replies, no log, no output check.

It asks its callers for no key and records no call.
"""

import argparse
import json
from pathlib import Path

import httpx2
import uvicorn
from fastmcp import FastMCP

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("document", type=Path)
parser.add_argument("--listen", required=True, metavar="HOST:PORT")
options = parser.parse_args()
host, port = options.listen.split(":")

document = json.loads(options.document.read_bytes())
client = httpx2.AsyncClient(
    base_url=document["servers"][0]["url"],
    headers={"Authorization": "Bearer app-token"},
    limits=httpx2.Limits(max_keepalive_connections=None),
    trust_env=False,
)
server = FastMCP.from_openapi(document, client, validate_output=False, forward_client_headers=False)
# Unlike `server.run`, this shows no banner and looks for no update.
app = server.http_app(json_response=True, stateless_http=True)
uvicorn.run(app, host=host, port=int(port), loop="uvloop", http="httptools", log_level="error")
