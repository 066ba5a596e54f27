// The text: offsets into it, highlights on it, and the strip beside it.
//
// The server counts characters, and JavaScript counts UTF-16 units, of which an emoji has two.
// Every offset that enters or leaves this module counts characters.

export const text = document.getElementById("text");
const strip = document.getElementById("strip");
const blocks = [...text.children];
const spanOf = ({ dataset }) => [Number(dataset.start), Number(dataset.end)];
const spans = blocks.map(spanOf);
const parts = [...strip.children];

const DOWN = { ArrowDown: 1, ArrowUp: -1 };
const ACROSS = { ArrowRight: 1, ArrowLeft: -1 };

const characters = (string) => [...string].length;
const units = (string, count) => [...string].slice(0, count).join("").length;

/** The index of the first block that ends after `offset`. */
function indexAt(offset) {
  let [low, high] = [0, blocks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle][1] > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function blocksIn([start, end]) {
  const found = [];
  for (let at = indexAt(start); at < blocks.length && spans[at][0] < end; at++) found.push(blocks[at]);
  return found;
}

/** From the start of the first of these blocks to the end of the last. */
export const extent = (some) => [spanOf(some[0])[0], spanOf(some.at(-1))[1]];

export function wordsOf([start, end]) {
  const pieces = blocksIn([start, end]).map((block) => {
    const [first] = spanOf(block);
    return [...block.textContent].slice(Math.max(0, start - first), end - first).join("");
  });
  return pieces.join(" ");
}

/** Where `words` first stand in a block, in any letter case, or null. */
export function find(block, words) {
  const pattern = words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  const match = [`(?<![\\p{L}\\p{N}])${pattern}(?![\\p{L}\\p{N}])`, pattern]
    .map((source) => new RegExp(source, "iu").exec(block.textContent))
    .find(Boolean);
  if (!match) return null;
  const start = spanOf(block)[0] + characters(block.textContent.slice(0, match.index));
  return [start, start + characters(match[0])];
}

function offsetOf(node, offset) {
  const block = (node instanceof Element ? node : node.parentElement).closest("#text > *");
  const before = document.createRange();
  before.selectNodeContents(block ?? text);
  const side = before.comparePoint(node, offset);
  if (side) return side < 0 ? 0 : spans.at(-1)[1];
  if (!block) {
    const next = node === text ? text.childNodes[offset] : node;
    const following = next instanceof Element ? next : next?.nextElementSibling;
    return following ? spanOf(following)[0] : spans.at(-1)[1];
  }
  before.setEnd(node, offset);
  return spanOf(block)[0] + characters(before.toString());
}

/** What is selected in the text, widened to whole words and without spaces at its ends. */
export function selected() {
  const selection = getSelection();
  const range = selection.rangeCount ? selection.getRangeAt(0) : null;
  if (!range || range.collapsed || !text.contains(selection.anchorNode)) return null;
  let start = offsetOf(range.startContainer, range.startOffset);
  let end = offsetOf(range.endContainer, range.endOffset);
  const some = blocksIn([start, end]);
  if (!some.length) return null;
  const [[first], [last]] = [spanOf(some[0]), spanOf(some.at(-1))];
  const [head, tail] = [[...some[0].textContent], [...some.at(-1).textContent]];
  const isLetter = (character = "") => /[\p{L}\p{N}]/u.test(character);
  [start, end] = [Math.max(start, first), Math.min(end, last + tail.length)];
  while (/\s/.test(head[start - first] ?? "")) start++;
  while (/\s/.test(tail[end - last - 1] ?? "")) end--;
  if (start >= end) return null;
  while (isLetter(head[start - first]) && isLetter(head[start - first - 1])) start--;
  while (isLetter(tail[end - last - 1]) && isLetter(tail[end - last])) end++;
  return [start, end];
}

/** Put the characters of a span inside new `tag` elements, one for each run of text. */
function wrap([start, end], tag, className) {
  const made = [];
  for (const block of blocksIn([start, end])) {
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    let [at] = spanOf(block);
    for (const node of nodes) {
      const length = characters(node.data);
      const [from, to] = [Math.max(start - at, 0), Math.min(end - at, length)];
      at += length;
      if (from >= to) continue;
      const range = document.createRange();
      range.setStart(node, units(node.data, from));
      range.setEnd(node, units(node.data, to));
      made.push(Object.assign(document.createElement(tag), { className }));
      range.surroundContents(made.at(-1));
    }
  }
  return made;
}

function unwrap(selector) {
  for (const element of text.querySelectorAll(selector)) {
    const parent = element.parentNode;
    element.replaceWith(...element.childNodes);
    parent.normalize();
  }
}

export function scrollTo(offset) {
  blocks[indexAt(offset)]?.scrollIntoView({ block: "center" });
}

let evidence = [];

function markEvidence() {
  return evidence.flatMap((span) => wrap(span, "mark", ""));
}

export function showEvidence(pieces) {
  unwrap("mark");
  evidence = pieces;
  const [first] = markEvidence();
  first?.scrollIntoView({ block: "center" });
}

export function showSuggestions(suggested) {
  unwrap("mark, .suggested");
  let reached = 0;
  for (const [start, end] of suggested) {
    if (start < reached) continue;
    reached = end;
    for (const element of wrap([start, end], "span", "suggested")) {
      Object.assign(element, { role: "button", tabIndex: -1 });
      Object.assign(element.dataset, { start, end });
    }
  }
  markEvidence();
}

/** Mark the parts that hold any of these spans. */
export function showCoverage(asked) {
  for (const part of parts) {
    const [start, end] = spanOf(part);
    const has = asked.some((span) => span[0] < end && start < span[1]);
    part.classList.toggle("filled", has);
    part.title = `${part.dataset.label}: ${has ? "has questions" : "no question yet"}`;
  }
}

/** Make `items` one tab stop, with the keys of `steps` moving among them. */
function rove(container, items, steps) {
  let [current] = items;
  for (const item of items) item.tabIndex = item === current ? 0 : -1;
  container.addEventListener("focusin", ({ target }) => {
    if (!items.includes(target) || target === current) return;
    [current.tabIndex, target.tabIndex, current] = [-1, 0, target];
  });
  container.addEventListener("keydown", (event) => {
    const step = steps[event.key];
    if (!step || event.shiftKey) return;
    event.preventDefault();
    items[items.indexOf(current) + step]?.focus();
  });
}

for (const part of parts) {
  const [start, end] = spanOf(part);
  part.style.flexGrow = end - start;
  part.addEventListener("click", () => scrollTo(start));
}
rove(strip, parts, { ...DOWN, ...ACROSS });
const askable = blocks.filter((block) => block.matches(".askable"));
rove(text, askable.length ? askable : blocks, DOWN);

// The left and right arrows move among a paragraph's suggested answers.
text.addEventListener("keydown", (event) => {
  const step = ACROSS[event.key];
  if (!step || event.shiftKey) return;
  const suggested = [...event.target.closest("#text > *").querySelectorAll(".suggested")];
  suggested[suggested.indexOf(event.target) + step]?.focus();
});
