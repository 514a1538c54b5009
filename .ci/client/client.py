"""Talks to an installed server through the official MCP client, in both eras of the protocol.

Usage: client.py project|server URL [STDIO-COMMAND...]
"""

import asyncio
import os
import sys

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


async def project(client: Client) -> None:
    """What `toolspec init` makes."""
    assert [tool.name for tool in (await client.list_tools()).tools] == ["greet"]
    greeted = await client.call_tool("greet", {"name": "world"})
    assert greeted.structured_content == {"text": "Hello, world!"}, greeted
    assert (await client.call_tool("greet", {"nome": "world"})).is_error


async def server(client: Client) -> None:
    """toolspec-server. Whichever tool only reads and needs no argument must answer."""
    name = next(
        tool.name
        for tool in (await client.list_tools()).tools
        if tool.annotations and tool.annotations.read_only_hint and not tool.input_schema.get("required")
    )
    answer = await client.call_tool(name, {})
    assert not answer.is_error, answer


async def main(subject: str, url: str, *stdio: str) -> None:
    check = {"project": project, "server": server}[subject]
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
