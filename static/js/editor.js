// The list of questions: keeping it up with the server, filtering it, and choosing from it.

import "./ask.js";
import { cardOf } from "./card.js";
import { fit } from "./fields.js";
import { parse, request } from "./server.js";
import { scrollTo, showCoverage, showEvidence } from "./text.js";

const byId = (id) => document.getElementById(id);
const { url } = byId("editor").dataset;
const [list, jobs, filter] = ["questions", "jobs", "filter"].map(byId);
const CARDS_AT_ONCE = 20;
const IDLE_SYNC = 20_000;
const NOTHING = {
  "new kept": "No questions here yet. Ask for some with “More questions”, or select words in the text.",
  new: "Nothing is left to review.",
  kept: "Press Keep on the questions that you like.",
  discarded: "Nothing has been discarded.",
  set_aside: "The checks have set nothing aside.",
};

/** Each question's id, version, status, job and evidence, as the server last gave them. */
let rows = new Map();
/** The jobs started here whose first question has not come yet. */
const awaited = new Set([...jobs.querySelectorAll("[data-active]")].map((job) => +job.dataset.job));
let chosen = null;

const elementOf = (id) => byId(`question-${id}`);
const shownStatuses = () => filter.querySelector(":checked").value;
const isTyping = () => document.activeElement.matches("textarea, input:not([type=radio], [type=checkbox])");

// Cards load as they come near the window.

const watcher = new IntersectionObserver(
  (entries) => {
    const first = entries.find((entry) => entry.isIntersecting)?.target;
    if (first) loadAround(first).catch(() => {});
  },
  { root: list.parentElement, rootMargin: "600px" },
);

function placeholder(id) {
  const element = document.createElement("article");
  Object.assign(element, { id: `question-${id}`, className: "question pending", tabIndex: 0, hidden: true });
  element.dataset.id = id;
  watcher.observe(element);
  return element;
}

async function load(elements) {
  if (!elements.length) return;
  const query = new URLSearchParams(elements.map(({ dataset }) => ["id", dataset.id]));
  for (const fresh of parse(await request(`${url}cards/?${query}`))) {
    const element = byId(fresh.id);
    const card = element && cardOf(element);
    if (card && +fresh.dataset.version > +card.data.version) card.inTurn(() => card.update(fresh));
    if (card || !element) continue;
    watcher.unobserve(element);
    element.classList.remove("pending");
    element.ariaLabel = fresh.getAttribute("aria-label");
    Object.assign(element.dataset, fresh.dataset);
    element.append(...fresh.children);
    fit(element);
  }
}

function loadAround(element) {
  const near = [...list.querySelectorAll(".question:not([hidden])")];
  const at = near.indexOf(element);
  const around = near.slice(Math.max(0, at - CARDS_AT_ONCE / 2), at + CARDS_AT_ONCE);
  return load(around.filter((one) => one.matches(".pending")));
}

/** Bring the counts, the strip and the empty message in line with the cards. */
function tally() {
  const all = [...list.children];
  for (const option of filter.querySelectorAll("input")) {
    const statuses = option.value.split(" ");
    const count = all.filter(({ dataset }) => statuses.includes(dataset.status)).length;
    option.nextElementSibling.textContent = count;
  }
  const shown = all.filter(({ dataset }) => ["new", "kept"].includes(dataset.status));
  showCoverage(shown.flatMap(({ dataset }) => rows.get(+dataset.id)?.evidence ?? []));
  const waiting = !byId("generate").hidden || jobs.querySelector("[data-active]");
  byId("none").hidden = Boolean(waiting) || all.some((element) => !element.hidden);
  byId("none").textContent = NOTHING[shownStatuses()];
  byId("about-aside").hidden = shownStatuses() !== "set_aside" || !byId("none").hidden;
}

const passes = (element) => shownStatuses().split(" ").includes(element.dataset.status);

function applyFilter() {
  for (const element of list.children) element.hidden = !passes(element);
  fit(list);
  tally();
}

function showOnly(status) {
  const value = ["new", "kept"].includes(status) ? "new kept" : status;
  filter.querySelector(`[value="${value}"]`).checked = true;
  applyFilter();
}

/** Take the server's state. A card that changes status stays in view until the filter is used. */
function merge(state) {
  rows = new Map(state.map((row) => [row.id, row]));
  const [added, stale] = [[], []];
  let previous = null;
  for (const row of state) {
    let element = elementOf(row.id);
    if (!element) {
      added.push((element = placeholder(row.id)));
      if (previous) previous.after(element);
      else list.prepend(element);
    }
    if (element.matches(".pending")) {
      element.dataset.status = row.status;
      element.hidden = !passes(element);
    } else if (row.version > +element.dataset.version) {
      if (!(isTyping() && element.contains(document.activeElement))) stale.push(element);
    }
    previous = element;
  }
  for (const element of [...list.children]) {
    if (!rows.has(+element.dataset.id) && !cardOf(element)?.isUnsaved) element.remove();
  }
  tally();
  return { added, stale };
}

function choose(element) {
  if (element === chosen) return;
  chosen?.removeAttribute("aria-current");
  chosen = element;
  element.ariaCurrent = true;
  showEvidence(rows.get(+element.dataset.id)?.evidence ?? []);
}

async function reveal(element, focus = true) {
  if (element.hidden) showOnly(element.dataset.status);
  await loadAround(element);
  element.scrollIntoView({ block: "nearest" });
  if (focus) element.focus();
  choose(element);
}

async function pull() {
  const { added, stale } = merge(JSON.parse(await request(`${url}state/`)).questions);
  await load([...added.filter((element) => !element.hidden).slice(0, CARDS_AT_ONCE), ...stale.slice(0, 80)]);
  const first = added.find(({ dataset }) => dataset.status === "new" && awaited.has(rows.get(+dataset.id).job));
  if (!first) return;
  awaited.delete(rows.get(+first.dataset.id).job);
  const isBusy = isTyping() || !getSelection().isCollapsed || document.querySelector("dialog[open]");
  if (!isBusy) await reveal(first, document.activeElement.matches("body, #review, .question"));
}

// One pull runs at a time, and at most one more waits. One that fails is made up for by the next.
let running = Promise.resolve();
let next = null;
function sync() {
  next ??= running.then(() => {
    next = null;
    running = pull().catch((error) => "status" in error || reportError(error));
    return running;
  });
  return next;
}

// Jobs

function jobAdded() {
  const [newest, ...others] = jobs.children;
  for (const job of others) {
    if (!job.matches("[data-active]") || job.dataset.job === newest.dataset.job) job.remove();
  }
  awaited.add(+newest.dataset.job);
  tally();
}

jobs.addEventListener("htmx:afterSwap", ({ detail }) => detail.target === jobs && jobAdded());
list.addEventListener("job-started", ({ detail: job }) => {
  jobs.prepend(job);
  htmx.process(job);
  jobAdded();
});
for (const name of ["job-progress", "job-finished"]) jobs.addEventListener(name, sync);

// Choosing

list.addEventListener("focusin", ({ target }) => choose(target.closest(".question")));
list.addEventListener("card-changed", tally);
document.addEventListener("form-toggled", tally);
filter.addEventListener("change", () => {
  applyFilter();
  list.parentElement.scrollTop = 0;
});

function step(element, direction) {
  const sibling = direction > 0 ? "nextElementSibling" : "previousElementSibling";
  do element = element[sibling];
  while (element?.hidden);
  element?.focus();
}

list.addEventListener("keydown", (event) => {
  const { target } = event;
  if (!target.matches(".question") || event.ctrlKey || event.metaKey || event.altKey) return;
  const verb = { k: "keep", d: "discard" }[event.key.toLowerCase()];
  const direction = verb ? 1 : { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!direction || (verb && target.matches(".pending"))) return;
  event.preventDefault();
  if (verb) cardOf(target).act(verb);
  step(target, direction);
});

document.addEventListener("question-written", async ({ detail }) => {
  await sync();
  if (elementOf(detail.id)) await reveal(elementOf(detail.id));
});

// Other tabs and other teachers.
document.addEventListener("visibilitychange", () => document.hidden || sync());
addEventListener("pageshow", ({ persisted }) => persisted && sync());
setInterval(() => document.hidden || sync(), IDLE_SYNC);

merge(JSON.parse(byId("state").textContent));
for (const { job } of rows.values()) awaited.delete(job);
const query = new URLSearchParams(location.search);
const wanted = elementOf(query.get("question"));
const first = list.querySelector(".question:not([hidden])");
if (wanted) reveal(wanted);
else if (query.has("at")) scrollTo(Number(query.get("at")));
else if (first) choose(first);
