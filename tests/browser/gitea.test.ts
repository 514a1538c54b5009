// The whole path on a real Gitea, from the document that it serves to its outage.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open } from "./chromium.js";
import { Gitea, USER } from "./gitea.js";
import { type Json, Server } from "./server.js";

test("a model works in a Gitea that a person has connected", async (t) => {
  const gitea = await Gitea.start(t);
  const server = await Server.start(t, [gitea.url]);
  const invoke = async (ref: string, params: object) => (await server.call("w6w_invoke", { ref, params })).output;
  const best = async (query: string) => (await server.call("w6w_search_capabilities", { query })).results[0];
  const health = async (target: string) => (await server.call("w6w_check_health", { target })).apps[0].yourCalls;
  const repository = { owner: USER, repo: "notes" };
  let report = "";

  await t.test("its document imports, and its actions wait for a connection", async () => {
    const document = await gitea.saveDocument(server.folder);
    await server.command("app", "import", document, "--id", "gitea", "--base-url", gitea.url);
    assert.equal((await best("create an issue")).tier, "unconnected");
    const refused = await server.attempt("w6w_invoke", { ref: "app:gitea#userGetCurrent" });
    assert.equal(refused.meta.code, "no_connection");
  });

  await t.test("the link refuses a wrong token and takes the right one", async (t) => {
    const page = await open(t, await server.link("gitea", "AuthorizationHeaderToken"));
    const submit = async (token: string) => {
      await page.getByLabel("API key").fill(`token ${token}`);
      await page.getByRole("button", { name: "Test and connect" }).click();
    };
    await submit("0".repeat(40));
    assert.match(await page.getByRole("alert").innerText(), /refused the credentials/);
    assert.deepEqual(await server.connections("gitea"), []);
    await submit(gitea.token);
    await page.getByRole("heading", { name: "Connected", exact: true }).waitFor();
    const [connection] = await server.connections("gitea");
    assert.deepEqual([connection.state, connection.lastTestOk], ["connected", true]);
  });

  await t.test("search finds the actions that make a repository and an issue", async () => {
    await invoke((await best("create a repository")).ref, { name: repository.repo, private: true });
    const hit = await best("create an issue");
    assert.deepEqual([hit.ref, hit.tier], ["app:gitea#issueCreateIssue", "ready"]);
    const issue = await invoke(hit.ref, { ...repository, title: "Größe & <markup>", body: "Two\nlines" });
    const stored = await gitea.read(`/repos/${USER}/notes/issues/${issue.number}`);
    assert.deepEqual([stored.title, stored.body], ["Größe & <markup>", "Two\nlines"]);
  });

  await t.test("a Function wraps that, and runs as a tool of its own", async () => {
    const { id } = await server.route("POST", "/functions", {
      name: "Report a bug",
      description: "Opens an issue in the notes repository.",
      inputs: [{ name: "what", type: "string", required: true }],
      target: "app:gitea#issueCreateIssue",
      params: { ...repository, title: "Bug: {{ input.what }}" },
    });
    report = id;
    const tool = (await server.tools()).find((tool) => tool.name === `fn__${id}`);
    assert.deepEqual([tool.title, tool.inputSchema.required], ["Report a bug", ["what"]]);
    await server.call(tool.name, { what: "it is slow" });
    const issues = await gitea.read(`/repos/${USER}/notes/issues`);
    assert.deepEqual(issues.map((issue: Json) => issue.title).sort(), ["Bug: it is slow", "Größe & <markup>"]);
  });

  await t.test("a caller's mistake leaves it healthy", async () => {
    const params = { ...repository, repo: "missing" };
    assert.equal((await server.attempt("w6w_invoke", { ref: "app:gitea#repoGet", params })).meta.code, "app_error");
    const { state, errors } = await health("app:gitea");
    assert.deepEqual([state, errors], ["ok", 0]);
  });

  await t.test("once it stops, health turns degraded and then down", async () => {
    await gitea.stop();
    const states = [];
    for (let call = 0; call < 5; call++) {
      assert.equal((await server.attempt(`fn__${report}`, { what: "it is gone" })).meta.code, "app_unreachable");
      states.push((await health(report)).state);
    }
    assert.deepEqual(states, ["degraded", "degraded", "degraded", "degraded", "down"]);
    const hit = await best("create an issue");
    assert.deepEqual([hit.tier, hit.health.state], ["degraded", "down"]);
    assert.ok(!server.log().includes(gitea.token));
  });
});
