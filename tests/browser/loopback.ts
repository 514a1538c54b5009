// HTTP servers of a test's own, on loopback.

import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";

async function bind(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** Answers with `handler` until the test ends. Gives its URL, with no slash at the end. */
export async function listen(test: TestContext, handler: RequestListener): Promise<string> {
  const server = createServer(handler);
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${await bind(server)}`;
}

/** A port for a program that cannot choose one itself. */
export async function freePort(): Promise<number> {
  const probe = createServer();
  const port = await bind(probe);
  await once(probe.close(), "close");
  return port;
}
