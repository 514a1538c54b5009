// The programs that tests run: where they are, and starting and ending them.

import assert from "node:assert/strict";
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Turns a hang into a failure. No test measures time against it. */
const PATIENCE_MS = 60_000;

/** A variable that `.ci/browser` sets. */
export function setting(name: string): string {
  return process.env[name] ?? assert.fail(`${name} is not set: run these tests with .ci/browser`);
}

/** The path of one of the workspace's programs. */
export function binary(name: string): string {
  return join(setting("TOOLSPEC_BINARIES"), name);
}

/** Asks until the answer is neither false nor undefined, and gives it. */
export async function until<T>(what: string, ask: () => Promise<T | false | undefined>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer !== false && answer !== undefined) return answer;
    await sleep(50);
  }
  assert.fail(`waited in vain for ${what}`);
}

/** Ends a process, if it still runs, and waits for that. */
export async function end(child: ChildProcess): Promise<void> {
  if (child.exitCode === null && child.signalCode === null) {
    child.kill("SIGKILL");
    await once(child, "exit");
  }
}
