// Search and navigation for the reference. Without it the page is whole, and has no search.

/**
 * @typedef {object} Entry
 * @property {HTMLElement} element
 * @property {Comment} home Marks its place while it stands among the results.
 * @property {string} name
 * @property {string} summary
 * @property {string} text
 */

/** A search shows no more than this, so that it keeps up with typing. */
const MAX_SHOWN = 100;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const search = /** @type {HTMLInputElement} */ (byId("search"));
const [finder, menu, contents] = [byId("finder"), byId("menu"), byId("contents")];
const [count, results, reference] = [byId("count"), byId("results"), byId("reference")];

/** @type {Entry[] | undefined} */
let index;
/** @type {Entry[]} */
let shown = [];

/**
 * Text without case, accents or separators, so that `issueList`, `issue.list` and `issue_list` are alike.
 * @param {string} text
 */
function fold(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[\p{M}_.-]/gu, "");
}

/** @param {HTMLElement} element @returns {Entry} */
function toEntry(element) {
  const home = document.createComment("");
  element.before(home);
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement?.closest(".backlinks, h4, dt")) texts.push(walker.currentNode.nodeValue);
  }
  const summary = fold(element.querySelector(":scope > .prose")?.textContent ?? "");
  return { element, home, name: fold(element.dataset.name ?? ""), summary, text: fold(texts.join(" ")) };
}

/** Names count most, then descriptions. Of equal matches, tools come first. @param {Entry} entry @param {string[]} words */
function score({ element, name, summary }, words) {
  const weights = words.map((word) => (name.includes(word) ? 10 + word.length / name.length : summary.includes(word) ? 3 : 0));
  const bonus = (name === words.join("") ? 100 : 0) + (element.dataset.kind === "tool" ? 2 : 0);
  return weights.reduce((sum, weight) => sum + weight, bonus);
}

function update() {
  const query = search.value.trim();
  const words = query.split(/\s+/).map(fold).filter(Boolean);
  index ??= [...reference.querySelectorAll("article")].map(toEntry);
  const found = index
    .filter((entry) => words.length > 0 && words.every((word) => entry.text.includes(word)))
    .map((entry) => ({ entry, score: score(entry, words) }))
    .sort((left, right) => right.score - left.score)
    .map(({ entry }) => entry);

  for (const { home, element } of shown) home.after(element);
  shown = found.slice(0, MAX_SHOWN);
  results.append(...shown.map(({ element }) => element));
  reference.hidden = query !== "";

  const targets = new Set(found.map(({ element }) => `#${element.id}`));
  for (const group of contents.querySelectorAll("div")) {
    const links = [...group.querySelectorAll("a")].slice(1);
    for (const link of links) link.hidden = query !== "" && !targets.has(link.getAttribute("href") ?? "");
    group.hidden = query !== "" && links.every((link) => link.hidden);
  }
  const total = found.length === 1 ? "1 result" : `${found.length || "No"} results`;
  const rest = found.length > shown.length ? `. These are the best ${shown.length}.` : "";
  count.textContent = query && `${total} for “${query}”${rest}`;
}

function clear() {
  if (search.value === "") return;
  search.value = "";
  update();
}

/** @param {boolean} open */
function showContents(open) {
  menu.setAttribute("aria-expanded", String(open));
}

/** @param {number} step */
function moveFocus(step) {
  const stops = [search, ...shown.map(({ element }) => element.querySelector("a"))];
  const at = stops.findIndex((stop) => stop === document.activeElement);
  const next = at < 0 ? undefined : stops[at + step];
  next?.focus({ preventScroll: true });
  next?.closest("article")?.scrollIntoView();
  return Boolean(next);
}

search.addEventListener("input", () => {
  update();
  showContents(false);
  scrollTo(0, 0);
});
finder.addEventListener("submit", (event) => {
  event.preventDefault();
  shown[0]?.element.querySelector("a")?.click();
});
menu.addEventListener("click", () => showContents(menu.getAttribute("aria-expanded") !== "true"));

// A link's target may be hidden by the search, so the search ends before the browser follows it.
document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element) || !event.target.closest("a[href]")) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  clear();
  showContents(false);
});
addEventListener("popstate", clear);

document.addEventListener("keydown", (event) => {
  const isShortcut = event.key === "k" ? event.ctrlKey || event.metaKey : event.key === "/" && event.target !== search;
  if (isShortcut) {
    event.preventDefault();
    search.focus();
    search.select();
  } else if (event.key === "Escape") {
    clear();
    showContents(false);
  } else if ((event.key === "ArrowDown" && moveFocus(1)) || (event.key === "ArrowUp" && moveFocus(-1))) {
    event.preventDefault();
  }
});

finder.hidden = menu.hidden = false;
