// The ways to ask for questions: the form, the bar for a selection, and writing one's own.

import { fit } from "./fields.js";
import { request } from "./server.js";
import { toast } from "./site.js";
import { blocksIn, extent, find, selected, showSuggestions, text, wordsOf } from "./text.js";

const byId = (id) => document.getElementById(id);
const { url } = byId("editor").dataset;
const MAX_ANSWER_WORDS = 25;
const COUNT_FOR_A_PARAGRAPH = 2;
const COUNT_FOR_EACH_OBJECTIVE = 2;

// The form

const form = byId("generate");
const toggle = byId("write-more");

function showForm(shown) {
  form.hidden = !shown;
  toggle.ariaExpanded = shown;
  if (shown) form.parentElement.scrollTop = 0;
  form.dispatchEvent(new Event("form-toggled", { bubbles: true }));
}

function countObjectives() {
  const { count, typed_objectives: typed } = form.elements;
  const any = Boolean(form.querySelector("[name=objective]:checked") || typed.value.trim());
  byId("for-each").hidden = !any;
  if (!count.dataset.chosen) count.value = any ? COUNT_FOR_EACH_OBJECTIVE : count.defaultValue;
}

toggle.addEventListener("click", () => {
  showForm(form.hidden);
  form.querySelector("input").focus();
});
form.addEventListener("input", ({ target }) => {
  if (target.name === "count") target.dataset.chosen = true;
  countObjectives();
});
document.addEventListener("objectives-changed", countObjectives);
form.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target !== form || !detail.successful) return;
  showForm(false);
  byId("review").focus();
});
showForm(!form.hidden || new URLSearchParams(location.search).has("objective"));
countObjectives();

// The bar

const bar = byId("ask");
const typedWords = byId("ask-words").querySelector("input");
let picked = null;

function close() {
  if (bar.contains(document.activeElement)) picked.blocks[0].focus({ preventScroll: true });
  for (const block of picked?.blocks ?? []) block.classList.remove("picked");
  bar.hidden = true;
}

function offerAnswer(span) {
  Object.assign(byId("ask-answer"), { hidden: !span, disabled: !span, value: span?.join("-") ?? "" });
  byId("ask-about").classList.toggle("primary", !span);
}

function open(span, isParagraph = false) {
  close();
  const [blocks, words] = [blocksIn(span), wordsOf(span)];
  if (!blocks.some((block) => block.matches(".askable"))) return;
  const isAnswer = !isParagraph && !blocks[1] && words.split(/\s+/).length <= MAX_ANSWER_WORDS;
  picked = { blocks, span: isAnswer ? extent(blocks) : span };
  bar.elements.within.value = picked.span.join("-");
  bar.querySelector("q").textContent = words.slice(0, 300);
  byId("ask-about").textContent = `Ask about this ${isAnswer || isParagraph ? "paragraph" : "passage"}`;
  byId("ask-words").hidden = !isParagraph;
  typedWords.value = "";
  typedWords.setCustomValidity("");
  offerAnswer(isAnswer ? span : null);
  blocks[0].classList.toggle("picked", isParagraph);
  bar.hidden = false;
}

function openAt(target) {
  const suggested = target.closest(".suggested");
  const part = suggested ?? target.closest("#text > *");
  if (part) open(extent([part]), !suggested);
}

let selecting = 0;
document.addEventListener("selectionchange", () => {
  clearTimeout(selecting);
  selecting = setTimeout(() => {
    const span = selected();
    if (span) open(span);
  }, 150);
});
text.addEventListener("click", ({ target }) => selected() || openAt(target));
text.addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  const span = selected();
  if (span) open(span);
  else openAt(event.target);
  bar.querySelector(".primary:not([hidden])").focus();
});
typedWords.addEventListener("input", () => {
  const words = typedWords.value.trim();
  const span = words ? find(picked.blocks[0], words) : null;
  typedWords.setCustomValidity(words && !span ? "Those words are not in this paragraph." : "");
  offerAnswer(span);
});
typedWords.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  bar.querySelector(".primary:not([hidden])").click();
});
bar.addEventListener("submit", ({ submitter }) => {
  bar.elements.count.value = submitter.name === "answer" ? 1 : COUNT_FOR_A_PARAGRAPH;
}, true);
byId("ask-close").addEventListener("click", close);
bar.parentElement.addEventListener("keydown", ({ key }) => key === "Escape" && close());
bar.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  getSelection().removeAllRanges();
  close();
  showForm(false);
});

// Suggested answers

const suggest = byId("suggest");

/** Show those found so far. Resolves to whether the whole text has been looked through. */
async function loadSuggestions() {
  const { spans, complete } = JSON.parse(await request(`${url}answers/`));
  showSuggestions(suggest.checked ? spans : []);
  return complete;
}

const complain = (error) => toast(error.message, "error");
suggest.checked = false;
suggest.addEventListener("change", async () => {
  const complete = await loadSuggestions().catch(complain);
  if (complete !== false || !suggest.checked) return;
  htmx.ajax("POST", `${url}answers/`, { source: suggest, target: "#jobs", swap: "afterbegin" });
});
for (const name of ["job-progress", "job-finished"]) {
  byId("jobs").addEventListener(name, ({ detail }) => {
    if (detail.kind === "answers") loadSuggestions().catch(complain);
  });
}

// Writing one's own

const dialog = byId("write");
const own = dialog.querySelector("form");
const blank = own.querySelector(".wording").innerHTML;

function write(span, answer) {
  own.elements.evidence.value = span?.join("-") ?? "";
  const quote = own.querySelector("blockquote");
  Object.assign(quote, { hidden: !span, textContent: span ? wordsOf(span).slice(0, 600) : "" });
  if (answer && own.elements.answer) own.elements.answer.value = answer;
  dialog.showModal();
  own.elements.text.focus();
  fit(dialog);
}

byId("write-own").addEventListener("click", () => write());
byId("ask-own").addEventListener("click", () => {
  const { value } = byId("ask-answer");
  write(picked.span, value && wordsOf(value.split("-").map(Number)));
});
own.addEventListener("question-written", () => {
  dialog.close();
  close();
  showForm(false);
  own.reset();
  own.querySelector(".wording").innerHTML = blank;
});
