// The page of a connect link: its forms, and what protects them.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";

import { open } from "./chromium.js";
import { listen } from "./loopback.js";
import { Server } from "./server.js";

const MARKUP = `"><img src=x onerror=alert(1)></title>{{ 7 * 7 }}`;
const basic = (pair: string) => `Basic ${Buffer.from(pair).toString("base64")}`;
const ACCEPTED = ["Bearer right", "Bearer issued", basic("me:pä ss&=+"), basic("client:s3cret")];

const heading = (page: Page) => page.getByRole("heading").innerText();

async function submit(page: Page, fields: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await Promise.all([page.waitForEvent("load"), page.getByRole("button").click()]);
}

test("a connect link", async (t) => {
  const vendor = await listen(t, (request, response) => {
    const { authorization = "" } = request.headers;
    const status = authorization === "Bearer untimely" ? 500 : ACCEPTED.includes(authorization) ? 200 : 401;
    const body = status === 200 ? { access_token: "issued", token_type: "bearer" } : { message: MARKUP };
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  const server = await Server.start(t, [vendor]);
  const securitySchemes = {
    token: { type: "http", scheme: "bearer", description: MARKUP },
    password: { type: "http", scheme: "basic" },
    client: { type: "oauth2", flows: { clientCredentials: { tokenUrl: `${vendor}/token`, scopes: {} } } },
  };
  const document = JSON.stringify({
    openapi: "3.1.0",
    info: { title: MARKUP + "W".repeat(60), version: "1" },
    servers: [{ url: vendor }],
    components: { securitySchemes },
    paths: { "/me": { get: { operationId: "me" } } },
  });
  let apps = 0;
  const fresh = async (authKey = "token") => {
    const id = `app-${++apps}`;
    await server.route("POST", "/apps/import", { id, document });
    return { id, link: await server.link(id, authKey) };
  };

  await t.test("is spent by a submission from the keyboard, and not by opening it", async (t) => {
    const { id, link } = await fresh();
    assert.equal((await fetch(link)).status, 200);
    const page = await open(t, link);
    await page.locator("input:focus").waitFor();
    await page.keyboard.type("right");
    await page.keyboard.press("Tab");
    await page.keyboard.type("For work");
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
    assert.equal(await heading(page), "Connected");

    assert.equal((await page.goto(link))?.status(), 410);
    assert.equal(await heading(page), "This link no longer works");
    assert.equal((await fetch(link, { method: "POST", body: "token=right" })).status, 410);
    assert.deepEqual((await server.connections(id)).map((connection) => connection.displayName), ["For work"]);
  });

  await t.test("asks for what its auth method takes", async (t) => {
    for (const [authKey, fields] of [
      ["password", { "User name": "me", Password: "pä ss&=+" }],
      ["client", { "Client ID": "client", "Client secret": "s3cret" }],
    ] as const) {
      const { id, link } = await fresh(authKey);
      const page = await open(t, link);
      await submit(page, Object.fromEntries(Object.keys(fields).map((label) => [label, "wrong"])));
      assert.match(await page.getByRole("alert").innerText(), /Nothing was saved/);
      await submit(page, fields);
      assert.equal(await heading(page), "Connected");
      assert.equal((await server.call("w6w_invoke", { ref: `app:${id}#me` })).status, "succeeded");
    }
  });

  await t.test("shows markup as text, fits a phone, and never sends a credential back", async (t) => {
    const page = await open(t, (await fresh()).link, { viewport: { width: 320, height: 640 } });
    await submit(page, { Token: "a-wrong-token", "Name of the connection": MARKUP });
    for (const place of [page.getByRole("heading"), page.getByRole("alert"), page.locator("#guidance")]) {
      assert.ok((await place.innerText()).includes(MARKUP));
    }
    assert.ok((await page.title()).includes(MARKUP));
    assert.equal(await page.getByLabel("Name of the connection").inputValue(), MARKUP);
    assert.equal(await page.locator("img").count(), 0);
    assert.ok(!(await page.content()).includes("a-wrong-token"));
    assert.equal(await page.evaluate(() => window.document.documentElement.scrollWidth), 320);
  });

  await t.test("says so when a credential is saved without passing its test", async (t) => {
    const page = await open(t, (await fresh()).link);
    await submit(page, { Token: "untimely" });
    assert.equal(await heading(page), "Saved, but not confirmed");
    assert.ok((await page.getByRole("main").innerText()).includes(MARKUP));
  });

  await t.test("is styled for light and dark, runs no inline script, and is not cached", async (t) => {
    const { link } = await fresh();
    const page = await open(t, link);
    const background = () => page.evaluate(() => getComputedStyle(window.document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
    await assert.rejects(page.addScriptTag({ content: "alert(1)" }), /Content Security Policy/);
    const { headers } = await fetch(link);
    assert.equal(headers.get("cache-control"), "no-store");
    assert.match(headers.get("content-security-policy") ?? "", /frame-ancestors 'none'; form-action 'self'/);
  });

  await t.test("refuses a form from another origin", async (t) => {
    const { id, link } = await fresh();
    const form = `<form method="post" action="${link}"><input name="token" value="right"><button>Go</button></form>`;
    const other = await listen(t, (_, response) => response.setHeader("content-type", "text/html").end(form));
    const page = await open(t, other, { origins: [server.url] });
    await submit(page, {});
    assert.equal(await heading(page), "This form was refused");

    // Over plain HTTP beyond loopback, a browser says where it comes from by Origin alone.
    const post = async (origin: string) => (await fetch(link, { method: "POST", body: "token=right", headers: { origin } })).status;
    assert.deepEqual([await post(other), await post("null"), await server.connections(id)], [403, 403, []]);
    assert.equal(await post(server.url), 200);
  });

  await t.test("has the public URL, with the path that a proxy serves it under", async (t) => {
    const proxied = await Server.start(t, [], ["--public-url", "https://tools.example/team/"]);
    await proxied.route("POST", "/apps/import", { id: "app", document });
    const [base, route] = (await proxied.link("app", "token")).split(/(?=\/console\/connect\/)/);
    assert.equal(base, "https://tools.example/team");
    const page = await (await fetch(proxied.url + route)).text();
    assert.match(page.replaceAll("&#x2f;", "/"), /href="\/team\/console\/assets\/console.css"/);
  });
});
