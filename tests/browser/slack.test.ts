// Slack's published document, from the corpus, against a stand-in that refuses as Slack does: with status 200.

import assert from "node:assert/strict";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { open } from "./chromium.js";
import { listen } from "./loopback.js";
import { type Json, Server } from "./server.js";

const TOKEN = "xoxb-stand-in-token";
const corpus = process.env.TOOLSPEC_CORPUS;

test("Slack's document", { skip: !corpus && "TOOLSPEC_CORPUS is not set" }, async (t) => {
  const received: { path: string; fields: Record<string, string> }[] = [];
  const slack = await listen(t, async (request, response) => {
    const url = new URL(request.url ?? "", "http://stand-in");
    const { token, ...fields } = Object.fromEntries([...url.searchParams, ...new URLSearchParams(await text(request))]);
    received.push({ path: url.pathname, fields });
    const isKnown = request.headers.authorization === `Bearer ${TOKEN}` || token === TOKEN;
    const error = !isKnown ? "invalid_auth" : fields.channel === "gone" ? "channel_not_found" : undefined;
    response.setHeader("content-type", "application/json").end(JSON.stringify({ ok: !error, error, ...fields }));
  });
  const server = await Server.start(t, [slack]);
  const document = join(corpus ?? "", "openapi", "slack-swagger2.json");
  await server.command("app", "import", document, "--id", "slack", "--base-url", `${slack}/api`, "--auth", "bearer");
  await server.route("PATCH", "/apps/slack", { errorWhen: { path: "ok", equals: false } });
  const invoke = (action: string, params: object) => server.attempt("w6w_invoke", { ref: `app:slack#${action}`, params });

  await t.test("has its token tested by auth.test, where ok: false rejects it", async (t) => {
    const page = await open(t, await server.link("slack", "bearer"));
    const submit = async (token: string) => {
      await page.getByLabel("Token").fill(token);
      await page.getByRole("button", { name: "Test and connect" }).click();
    };
    await submit("xoxb-wrong");
    assert.match(await page.getByRole("alert").innerText(), /invalid_auth/);
    await submit(TOKEN);
    await page.getByRole("heading", { name: "Connected", exact: true }).waitFor();
    assert.deepEqual(received.map(({ path }) => path), ["/api/auth.test", "/api/auth.test"]);
  });

  await t.test("takes the token from the connection, and never from the model", async () => {
    // The document has it in a header for one, and in the query for the other.
    for (const [action, path, params] of [
      ["chat_postMessage", "/api/chat.postMessage", { channel: "C1", text: "a=b & c" }],
      ["conversations_list", "/api/conversations.list", { types: "im" }],
    ] as const) {
      const described = await server.call("w6w_describe", { ref: `app:slack#${action}` });
      assert.ok(described.params.every((param: Json) => param.name !== "token"));
      assert.deepEqual((await invoke(action, params)).record?.output, { ok: true, ...params });
      assert.deepEqual(received.at(-1), { path, fields: params });
      assert.equal((await invoke(action, { ...params, token: "xoxb-other" })).meta.code, "param_invalid");
    }
  });

  await t.test("fails a call on ok: false, in Slack's words", async () => {
    const result = await invoke("chat_postMessage", { channel: "gone", text: "Hello" });
    assert.deepEqual([result.isError, result.meta.code], [true, "app_error"]);
    assert.match(result.text, /channel_not_found/);
  });

  await t.test("marks the GET that revokes a token as destructive", async () => {
    const { annotations } = await server.call("w6w_describe", { ref: "app:slack#auth_revoke" });
    assert.deepEqual([annotations.readOnlyHint, annotations.destructiveHint], [false, true]);
  });
});
