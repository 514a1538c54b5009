// The TypeScript SDK 1.x, which opens with `initialize`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";

import { converse, identity, launch, requestInit, url } from "./conversation.js";

const transports: Record<string, () => Transport> = {
  HTTP: () => new StreamableHTTPClientTransport(url, { requestInit }),
  stdio: () => new StdioClientTransport(launch),
};

for (const [name, open] of Object.entries(transports)) {
  test(`SDK 1.x lists and calls over ${name} in 2025-11-25`, async (t) => {
    // This client tells the negotiated revision only to its transport.
    const transport = open();
    const tell = transport.setProtocolVersion?.bind(transport);
    let negotiated: string | undefined;
    transport.setProtocolVersion = (revision) => {
      negotiated = revision;
      tell?.(revision);
    };

    const client = new Client(identity);
    t.after(() => client.close());
    await client.connect(transport);
    assert.equal(negotiated, "2025-11-25");
    await converse(client);
  });
}
