// The page that `toolspec docs` writes, opened from a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";

import { open } from "./chromium.js";
import { binary } from "./programs.js";

const folder = mkdtempSync(join(tmpdir(), "toolspec-docs-"));
after(() => rmSync(folder, { recursive: true }));

function write(name: string, spec: string): string {
  execFileSync(binary("toolspec"), ["docs", "--spec", spec, "--out", join(folder, name)]);
  return pathToFileURL(join(folder, name, "index.html")).href;
}

const library = write("library", "spec");
const server = write("server", "../../spec");
const phone = { viewport: { width: 360, height: 700 } };
const headings = (page: Page) => page.locator("h3:visible").allTextContents();

test("search finds by name, field, route, scope and example, the best first", async (t) => {
  const page = await open(t, library);
  const everything = await headings(page);
  for (const [query, expected] of [
    ["lend", ["book_lend", "book_search"]],
    ["BookLend", ["book_lend"]],
    ["isbn", ["book_search"]],
    ["cafe creme", ["book_search"]],
    ["POST /books", ["book_lend"]],
    ["books:write", ["books:write", "book_lend"]],
    ["unknown_book", ["unknown_book", "book_lend"]],
    ["<!--", ["book_lend"]],
    ["(.*", []],
  ] as const) {
    await page.getByRole("searchbox").fill(query);
    assert.deepEqual(await headings(page), expected, query);
  }
  assert.equal(await page.getByRole("status").textContent(), "No results for “(.*”");
  await page.keyboard.press("Escape");
  assert.deepEqual(await headings(page), everything);
});

test("the keyboard alone reaches a result", async (t) => {
  const page = await open(t, library);
  await page.keyboard.type("/lend");
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.locator(":target h3").textContent(), "book_search");
  await page.keyboard.type("/lend\n");
  assert.equal(await page.locator(":target h3").textContent(), "book_lend");
});

test("a link in a result leads to an entry that the search had hidden", async (t) => {
  const page = await open(t, library);
  await page.getByRole("searchbox").fill("reader");
  await page.getByRole("link", { name: "unknown_book" }).first().click();
  const box = await page.locator("#error-unknown_book").boundingBox();
  assert.ok(box && box.y > 0 && box.y < 200, JSON.stringify(box));
});

test("a spec's text stays text, and the page is whole without scripts", async (t) => {
  const page = await open(t, library, { javaScriptEnabled: false });
  const text = await page.locator("main").innerText();
  for (const part of ["<script>alert(1)", "<img src=x", "<b>bold</b>", "<i>Café & Crème</i>", "</pre><!--", "deepest"]) {
    assert.ok(text.includes(part), part);
  }
  assert.equal(await page.locator("main :is(script, img, i)").count(), 0);
});

test("each link has one target, and nothing is wider than a phone", async (t) => {
  for (const url of [library, server]) {
    const page = await open(t, url, phone);
    const broken = await page.locator("a").evaluateAll((links) => {
      const ids = [...document.querySelectorAll("[id]")].map((element) => `#${element.id}`);
      const targets = new Set(links.map((link) => link.getAttribute("href")));
      return [...targets].filter((target) => ids.filter((id) => id === target).length !== 1);
    });
    assert.deepEqual(broken, []);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= phone.viewport.width);
  }
});

test("on a phone the contents open from a button, and close on a choice", async (t) => {
  const page = await open(t, library, phone);
  await page.getByRole("button", { name: "Contents" }).click();
  await page.getByRole("navigation").getByRole("link", { name: "book_lend" }).click();
  assert.equal(await page.getByRole("navigation").isVisible(), false);
  assert.equal(await page.locator(":target h3").textContent(), "book_lend");
});

test("the page follows the system's colours", async (t) => {
  for (const colorScheme of ["light", "dark"] as const) {
    const page = await open(t, library, { colorScheme });
    const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(Number(colour.match(/\d+/)?.[0]) < 128, colorScheme === "dark", colour);
  }
});
