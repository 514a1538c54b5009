// The TypeScript client 2.x, which opens with `server/discover`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { converse, identity, launch, requestInit, url } from "./conversation.js";

const transports = {
  HTTP: () => new StreamableHTTPClientTransport(url, { requestInit }),
  stdio: () => new StdioClientTransport(launch),
};

for (const [name, open] of Object.entries(transports)) {
  test(`client 2.x lists and calls over ${name} in 2026-07-28`, async (t) => {
    const client = new Client(identity, { versionNegotiation: { mode: "auto" } });
    t.after(() => client.close());
    await client.connect(open());
    assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
    await converse(client);
  });
}
