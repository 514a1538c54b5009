// A real Gitea on loopback, with one user and with all that would reach the network turned off.

import assert from "node:assert/strict";
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { TestContext } from "node:test";
import { promisify } from "node:util";

import { freePort } from "./loopback.js";
import { end, setting, until } from "./programs.js";
import type { Json } from "./server.js";

export const USER = "tester";
/** Gitea refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

const configuration = (folder: string, port: number) => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${folder}/gitea.db
SQLITE_JOURNAL_MODE = MEMORY
[security]
INSTALL_LOCK = true
[log]
LEVEL = Error
[cron.update_checker]
ENABLED = false
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[actions]
ENABLED = false
[oauth2]
ENABLED = false
[openid]
ENABLE_OPENID_SIGNIN = false
[indexer]
ISSUE_INDEXER_TYPE = db
[webhook]
ALLOWED_HOST_LIST = loopback
`;

export class Gitea {
  private constructor(
    readonly url: string,
    /** An access token of `USER`, with every scope. */
    readonly token: string,
    private readonly child: ChildProcess,
  ) {}

  /** Serves until the test ends. */
  static async start(test: TestContext): Promise<Gitea> {
    const [program, folder, port] = [setting("GITEA"), mkdtempSync(join(tmpdir(), "gitea-")), await freePort()];
    const file = join(folder, "app.ini");
    writeFileSync(file, configuration(folder, port));
    if (NOBODY) for (const path of [folder, file]) chownSync(path, NOBODY.uid, NOBODY.gid);
    const env = { HOME: folder, USER: "gitea", PATH: `${dirname(program)}:/usr/bin:/bin` };
    const options = { ...NOBODY, cwd: folder, env };
    const place = ["--work-path", folder, "--config", file];

    const child = spawn(program, ["web", ...place], options);
    let log = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log += chunk));
    test.after(async () => {
      await end(child);
      rmSync(folder, { recursive: true });
    });
    const url = `http://127.0.0.1:${port}`;
    await until("Gitea", () => {
      assert.equal(child.exitCode, null, log);
      return fetch(`${url}/api/healthz`).then((reply) => reply.ok, () => false);
    });

    const user = ["--username", USER, "--email", `${USER}@example.com`, "--random-password", "--must-change-password=false"];
    const create = ["admin", "user", "create", ...place, ...user, "--access-token"];
    const { stdout } = await promisify(execFile)(program, create, options);
    return new Gitea(url, /\b[0-9a-f]{40}\b/.exec(stdout)?.[0] ?? assert.fail(stdout), child);
  }

  /** Saves the API description that it serves into `folder`, and gives the file. */
  async saveDocument(folder: string): Promise<string> {
    const file = join(folder, "gitea.json");
    writeFileSync(file, await (await fetch(`${this.url}/swagger.v1.json`)).text());
    return file;
  }

  /** Reads its API directly, to see what really happened. */
  async read(path: string): Promise<Json> {
    const reply = await fetch(`${this.url}/api/v1${path}`, { headers: { authorization: `token ${this.token}` } });
    assert.equal(reply.status, 200, path);
    return reply.json();
  }

  stop(): Promise<void> {
    return end(this.child);
  }
}
