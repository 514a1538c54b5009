// The Gitea pack on a real Gitea, and a webhook that this Gitea signs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Gitea, USER } from "./gitea.js";
import { until } from "./programs.js";
import { type Json, Server } from "./server.js";

const PACK = fileURLToPath(new URL("../../../packs/gitea.yaml", import.meta.url));

test("the Gitea pack gives a model working tools", async (t) => {
  const gitea = await Gitea.start(t);
  const server = await Server.start(t, [gitea.url]);
  const repository = { owner: USER, repo: "notes" };
  const use = async (tool: string, args: object) => (await server.call(tool, { ...repository, ...args })).body;
  const listed = async () => (await server.tools()).filter((tool) => tool.name.startsWith("gitea_"));
  const post = async (path: string, body: object) => {
    const headers = { authorization: `token ${gitea.token}`, "content-type": "application/json" };
    const reply = await fetch(`${gitea.url}/api/v1${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    assert.equal(reply.status, 201, await reply.text());
  };
  await post("/user/repos", { name: repository.repo, private: true });

  await t.test("it needs the app, and then installs the tools that were chosen", async () => {
    const install = ["pack", "install", PACK, "--set", `token=${"0".repeat(40)}`, "--only", "gitea_list_issues"];
    await assert.rejects(server.command(...install), /no app gitea/);
    await server.command("app", "import", await gitea.saveDocument(server.folder), "--id", "gitea", "--base-url", gitea.url);
    await server.command(...install);
    const [only, ...others] = await until("the tool", async () => (await listed()).length > 0 && listed());
    assert.deepEqual([only.name, only.annotations.readOnlyHint, others], ["gitea_list_issues", true, []]);
  });

  await t.test("a second install replaces the token in the same connection", async () => {
    assert.ok((await server.attempt("gitea_list_issues", repository)).isError);
    const [before] = await server.connections("gitea");
    await server.command("pack", "install", PACK, "--set", `token=${gitea.token}`);
    await until("every tool", async () => (await listed()).length === 5);
    await until("the token", async () => !(await server.attempt("gitea_list_issues", repository)).isError);
    assert.deepEqual((await server.connections("gitea")).map((one) => one.id), [before.id]);
  });

  await t.test("each tool does its job", async () => {
    const [title, body] = ["Größe & {{ 1 + 1 }}", "Two\nlines"];
    const { number } = await use("gitea_open_issue", { title, body });
    assert.deepEqual(await use("gitea_list_issues", {}), { issues: [{ number, title, state: "open" }] });
    assert.equal((await use("gitea_read_issue", { number })).body, body);
    await use("gitea_comment", { number, body: "Seen." });
    await use("gitea_close_issue", { number });
    const path = `/repos/${USER}/notes/issues/${number}`;
    const [stored, comments] = [await gitea.read(path), await gitea.read(`${path}/comments`)];
    assert.deepEqual([stored.title, stored.state, comments.map((one: Json) => one.body)], [title, "closed", ["Seen."]]);
    assert.deepEqual(await use("gitea_list_issues", {}), { issues: [] });
    assert.ok((await server.attempt("gitea_read_issue", { ...repository, number: 99 })).isError);
  });

  await t.test("the token is in no workflow and no log", async () => {
    for (const { id } of (await server.route("GET", "/workflows")).workflows) {
      const text = JSON.stringify(await server.route("GET", `/workflows/${id}`));
      assert.ok(text.includes("conn_") && !text.includes(gitea.token));
    }
    assert.ok(!server.log().includes(gitea.token));
  });

  await t.test("Gitea's own signature starts a workflow", async () => {
    const nodes = [
      { id: "hook", type: "trigger.webhook", params: { signature: "github" } },
      { id: "out", type: "core.respond", params: { body: "{{ event.headers['x-github-event'] }}: {{ input.issue.title }}" } },
    ];
    const { id } = await server.route("POST", "/workflows", { name: "On an issue", graph: { nodes, edges: [{ from: "hook", to: "out" }] } });
    await server.route("POST", `/workflows/${id}/publish`, {});
    const { url, secret } = await server.route("POST", `/workflows/${id}/webhooks/hook`, {});
    await post(`/repos/${USER}/notes/hooks`, { type: "gitea", active: true, events: ["issues"], config: { url, secret, content_type: "json" } });
    await use("gitea_open_issue", { title: "Größe" });
    const run = await until("its run", async () => (await server.route("GET", `/runs?workflowId=${id}&status=succeeded`)).runs[0]);
    assert.equal((await server.route("GET", `/runs/${run.id}`)).output, "issues: Größe");
  });
});
