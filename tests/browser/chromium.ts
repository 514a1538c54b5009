// The browser, and pages in it that must stay free of errors.

import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

import { setting } from "./programs.js";

const browser = await chromium.launch({
  executablePath: setting("CHROMIUM"),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

interface Options extends BrowserContextOptions {
  /** Origins that the page may go to, beside its own. */
  origins?: string[];
}

/** Opens `url` in a fresh profile. The test fails on a script error, a dialog or a request to another site. */
export async function open(test: TestContext, url: string, { origins = [], ...options }: Options = {}): Promise<Page> {
  const page = await browser.newPage(options);
  const allowed = [new URL(url).origin, ...origins];
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => {
    faults.push(`a dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on("request", (request) => {
    if (!allowed.includes(new URL(request.url()).origin)) faults.push(`a request to ${request.url()}`);
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}
