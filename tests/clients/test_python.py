"""The Python client 2.x, on both transports and in both eras. Run by .ci/clients."""

import os
import unittest

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

TOKEN = os.environ["TOOLSPEC_TOKEN"]
REVISIONS = {"auto": "2026-07-28", "legacy": "2025-11-25"}


class PythonClient(unittest.IsolatedAsyncioTestCase):
    async def test_lists_and_calls_over_http(self) -> None:
        url = os.environ["SERVER_URL"] + "/mcp/workspace"
        headers = {"Authorization": f"Bearer {TOKEN}"}
        async with httpx2.AsyncClient(headers=headers, trust_env=False) as http:
            for mode, revision in REVISIONS.items():
                async with Client(streamable_http_client(url, http_client=http), mode=mode) as client:
                    await self.converse(client, revision)

    async def test_lists_and_calls_over_stdio(self) -> None:
        launch = StdioServerParameters(
            command=os.environ["SERVER_BINARY"],
            args=["stdio", "--surface", "workspace", "--data", os.environ["TOOLSPEC_DATA"]],
            env={"TOOLSPEC_TOKEN": TOKEN, "TOOLSPEC_LOG": "warn"},
        )
        for mode, revision in REVISIONS.items():
            async with Client(launch, mode=mode) as client:
                await self.converse(client, revision)

    async def converse(self, client: Client, revision: str) -> None:
        self.assertEqual(client.protocol_version, revision)
        self.assertIn("create_project", [tool.name for tool in (await client.list_tools()).tools])

        made = await client.call_tool("create_project", {"name": "Café 🦀"})
        self.assertEqual(made.structured_content["name"], "Café 🦀")
        keys = await client.call_tool("list_api_keys", {})
        self.assertEqual(len(keys.structured_content["apiKeys"]), 1)

        missing = await client.call_tool("delete_project", {"id": "prj_missing"})
        self.assertTrue(missing.is_error)
        self.assertIn("unknown_project", str(missing.content))
        invalid = await client.call_tool("list_projects", {"colour": "red"})
        self.assertTrue(invalid.is_error)
        self.assertRegex(str(invalid.content), "MCP error -32602.*colour")


if __name__ == "__main__":
    unittest.main(verbosity=2)
