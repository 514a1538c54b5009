"""Talks to an installed server through the official MCP client, in both eras of the protocol.

Usage: client.py project|server URL [STDIO-COMMAND...]
"""

import asyncio
import os
import sys
from pathlib import Path
from urllib.parse import urljoin

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.types import TextResourceContents

DOCS = Path(__file__).parents[2] / "docs"


async def project(client: Client) -> None:
    """What `toolspec init` makes."""
    assert [tool.name for tool in (await client.list_tools()).tools] == ["greet"]
    greeted = await client.call_tool("greet", {"name": "world"})
    assert greeted.structured_content == {"text": "Hello, world!"}, greeted
    assert (await client.call_tool("greet", {"nome": "world"})).is_error


async def server(client: Client) -> None:
    """toolspec-server. Whichever tool only reads and needs no argument must answer, and the manual is built in."""
    name = next(
        tool.name
        for tool in (await client.list_tools()).tools
        if tool.annotations and tool.annotations.read_only_hint and not tool.input_schema.get("required")
    )
    answer = await client.call_tool(name, {})
    assert not answer.is_error, answer
    [page] = (await client.read_resource("manual://docs/workflows.md")).contents
    assert isinstance(page, TextResourceContents) and page.text == (DOCS / "workflows.md").read_text("utf-8"), page


def console(url: str) -> None:
    """The sign-in page of toolspec-server, and the console's stylesheets and script."""
    kinds = {"sign-in": "html", "assets/console.css": "css", "assets/pages.css": "css", "assets/pages.js": "javascript"}
    for path, kind in kinds.items():
        answer = httpx2.get(urljoin(url, f"/console/{path}"), trust_env=False).raise_for_status()
        assert answer.headers["content-type"].startswith(f"text/{kind}") and answer.text, path


async def main(subject: str, url: str, *stdio: str) -> None:
    check = {"project": project, "server": server}[subject]
    if check is server:
        console(url)
    token = os.environ.get("TOOLSPEC_TOKEN")
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    for mode in ("auto", "legacy"):
        async with httpx2.AsyncClient(headers=headers, trust_env=False) as http:
            async with Client(streamable_http_client(url, http_client=http), mode=mode) as client:
                await check(client)
        if stdio:
            async with Client(StdioServerParameters(command=stdio[0], args=list(stdio[1:])), mode=mode) as client:
                await check(client)


if __name__ == "__main__":
    asyncio.run(asyncio.wait_for(main(*sys.argv[1:]), 60))
