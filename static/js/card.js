// One question's card. Edits save themselves, and a card's requests go one after another, so that
// each names the version that the last one left.

import { fit } from "./fields.js";
import { Refusal, parse, request } from "./server.js";
import { toast } from "./site.js";

const PAUSE = 1000;
const RETRY = 3000;
const list = document.getElementById("questions");
const cards = new WeakMap();
const unsaved = new Set();

// A click is lost if its button moves or is replaced between press and release.
let released = Promise.resolve();
document.addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => setTimeout(resolve), { once: true });
    }
    setTimeout(resolve, PAUSE);
  });
});

class Card {
  #queue = Promise.resolve();
  #timer = 0;
  #edits = 0;

  constructor(element) {
    this.element = element;
    this.data = element.dataset;
    this.form = element.querySelector(".wording");
    this.panel = element.querySelector(".panel");
    this.problem = element.querySelector(".problem");
  }

  get isUnsaved() {
    return unsaved.has(this);
  }

  get #theirVersion() {
    return this.problem.firstElementChild?.dataset.theirVersion;
  }

  /** Run `task` after those before it, and show why if it is refused. */
  inTurn(task) {
    this.#queue = this.#queue.then(task).catch(async (error) => {
      if (!(error instanceof Refusal)) return reportError(error);
      if (error.status !== 409) return toast(error.message, "error");
      toast(`${error.message} Look at it again, then repeat what you did.`, "error");
      await this.reload().catch(() => {});
    });
    return this.#queue;
  }

  #say(state, text) {
    this.data.saving = state;
    this.element.querySelector(".saved").textContent = text;
    const failed = [...unsaved].filter((card) => card.data.saving === "failed").length;
    const summary = document.getElementById("saving");
    summary.classList.toggle("not-saved", failed > 0);
    if (failed) summary.textContent = `${failed} question${failed > 1 ? "s" : ""} not saved`;
    else summary.textContent = unsaved.size ? "Saving…" : "All changes saved";
  }

  edited() {
    this.#edits += 1;
    unsaved.add(this);
    if (this.#theirVersion) return;
    this.#say("waiting", "Not saved yet");
    this.#saveIn(PAUSE);
  }

  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.inTurn(() => this.save()), delay);
  }

  async save() {
    if (!this.isUnsaved || this.#theirVersion) return;
    const edits = this.#edits;
    try {
      const html = await this.#post("save", new FormData(this.form));
      await released;
      this.#show(parse(html)[0]);
      this.problem.replaceChildren();
      if (edits === this.#edits) this.#settle("Saved");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await released;
      const message = document.createElement("p");
      message.className = "message error";
      message.textContent = `Not saved. ${error.message}`;
      this.problem.replaceChildren(error.status === 409 ? parse(error.body)[0] : message);
      this.#say("failed", "Not saved");
      if ([0, 401].includes(error.status) || error.status >= 500) this.#saveIn(RETRY);
    }
  }

  #settle(text) {
    unsaved.delete(this);
    this.problem.replaceChildren();
    this.#say("saved", text);
  }

  #post(verb, fields = {}) {
    const body = new URLSearchParams(fields);
    body.set("version", this.data.version);
    return request(`${this.data.url}${verb}/`, body);
  }

  /** Take everything but the fields from a fresh card, keeping the focus where it was. */
  #show(fresh) {
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    const menuOpen = this.element.querySelector(".menu").open;
    fresh.querySelector(".menu").open = menuOpen;
    for (const part of this.element.querySelectorAll("[data-part]")) {
      const other = fresh.querySelector(`[data-part=${part.dataset.part}]`);
      if (part.isEqualNode(other)) continue;
      const place = [...part.querySelectorAll("button, summary")].indexOf(focused);
      part.replaceWith(other);
      if (place >= 0) other.querySelectorAll("button, summary")[place]?.focus();
    }
    Object.assign(this.data, fresh.dataset);
    this.element.ariaLabel = fresh.getAttribute("aria-label");
    if (focused && !this.element.contains(document.activeElement)) this.element.focus();
    this.element.dispatchEvent(new Event("card-changed", { bubbles: true }));
  }

  #setFields(nodes) {
    const { open } = this.form.querySelector(".extras");
    if (this.form.contains(document.activeElement)) this.element.focus();
    this.form.replaceChildren(...nodes);
    this.form.querySelector(".extras").open = open;
    fit(this.element);
  }

  /** Show a fresh card. Unsaved words are never replaced: saving them will meet the conflict. */
  async update(fresh, always = false) {
    await released;
    const reworded = always || fresh.dataset.revision !== this.data.revision;
    if ((reworded && this.isUnsaved) || +fresh.dataset.version < +this.data.version) return;
    if (reworded) this.#setFields(fresh.querySelector(".wording").children);
    this.#show(fresh);
  }

  async #fetch() {
    return parse(await request(`${this.data.url}card/`))[0];
  }

  async reload() {
    await this.update(await this.#fetch());
  }

  async #change(verb, fields) {
    await this.update(parse(await this.#post(verb, fields))[0]);
  }

  #open(html) {
    this.panel.replaceChildren(...parse(html));
    htmx.process(this.panel);
    const focused = document.activeElement;
    const isHere = focused === document.body || this.element.contains(focused);
    if (!isHere || this.form.contains(focused)) return;
    this.panel.scrollIntoView({ block: "nearest" });
    this.panel.querySelector("button").focus();
  }

  closePanel() {
    if (this.panel.contains(document.activeElement)) this.element.focus();
    this.panel.replaceChildren();
  }

  async #dropEdits() {
    const fresh = await this.#fetch();
    this.#settle("");
    await this.update(fresh, true);
  }

  async clickFinished(job) {
    this.#open(await request(`${this.data.url}offers/?job=${job}`));
    await this.reload();
  }

  /** Do what a button with this `data-do` asks. */
  act(verb, fields = {}) {
    return this.inTurn(async () => {
      if (verb === "closePanel") return this.closePanel();
      if (verb === "useTheirs") return this.#dropEdits();
      if (verb === "keepMine") {
        this.data.version = this.#theirVersion;
        this.element.focus();
        this.problem.replaceChildren();
        return this.save();
      }
      await this.save();
      if (this.isUnsaved && verb === "undo") return this.#dropEdits();
      if (this.isUnsaved && verb === "discard" && !this.#theirVersion) await this.#dropEdits();
      if (this.data.saving === "failed" && !["types", "byHand"].includes(verb)) {
        return toast("This question is not saved yet. Mend it, or undo your edit.", "error");
      }
      await this.#do(verb, fields);
    });
  }

  async #do(verb, fields) {
    switch (verb) {
      case "history": case "labels": case "types":
        return this.#open(await request(`${this.data.url}${verb}/`));
      case "reword": case "redistract": case "retype":
        return this.#open(await this.#post(verb, fields));
      case "more": {
        const detail = parse(await this.#post(verb))[0];
        return this.element.dispatchEvent(new CustomEvent("job-started", { bubbles: true, detail }));
      }
      case "byHand": {
        const typed = [...new FormData(this.form), ["value", fields.value]];
        this.#setFields(parse(await request(list.dataset.fields, typed)));
        this.closePanel();
        this.form.elements.text.focus();
        return this.edited();
      }
      case "rateFully": {
        const dialog = document.getElementById("rating");
        await htmx.ajax("GET", this.data.ratingUrl, { target: dialog, source: dialog });
        dialog.onclose = () => this.inTurn(() => this.reload());
        return dialog.showModal();
      }
      case "rate":
        return this.#change(verb, { ...fields, revision: this.data.revision });
      case "relabel":
        await this.#change("labels", new FormData(this.panel.querySelector("form")));
        return this.closePanel();
      default:
        await this.#change(verb, fields);
        return this.closePanel();
    }
  }
}

/** The card that holds `node`, if it has been loaded. */
export function cardOf(node) {
  const element = node.closest(".question:not(.pending)");
  if (element && !cards.has(element)) cards.set(element, new Card(element));
  return element && cards.get(element);
}

list.addEventListener("input", ({ target }) => {
  if (target.closest(".wording")) cardOf(target).edited();
});
list.addEventListener("focusout", ({ target, relatedTarget }) => {
  const card = cardOf(target);
  if (card?.isUnsaved && !card.form.contains(relatedTarget)) card.inTurn(() => card.save());
});
list.addEventListener("submit", (event) => event.preventDefault());

list.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  if (!button) return;
  const card = cardOf(button);
  if (button.closest(".menu")) card.element.focus();
  const again = button.dataset.do === "rate" && button.getAttribute("aria-pressed") === "true";
  card.act(button.dataset.do, { value: again ? 0 : button.value, job: button.dataset.job ?? "" });
});

list.addEventListener("job-finished", ({ target, detail }) => {
  const card = cardOf(target);
  if (detail.state === "done") card.inTurn(() => card.clickFinished(detail.job));
});

list.addEventListener("toggle", ({ target }) => {
  if (target.matches(".menu[open]")) target.lastElementChild.scrollIntoView({ block: "nearest" });
}, true);

list.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const card = cardOf(target);
  if (!card || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target !== card.element) {
    const oneLine = target.matches("textarea:not([name=accepted], [name=feedback])");
    const done = key === "Enter" && oneLine && !event.shiftKey;
    if (!done && (key !== "Escape" || target.closest(".menu[open]"))) return;
    if (card.panel.contains(target)) card.closePanel();
    card.element.focus();
  } else if (key === "Enter") {
    const { text } = card.form.elements;
    text.focus();
    text.setSelectionRange(text.value.length, text.value.length);
  } else if (/^[1-5]$/.test(key)) card.act("rate", { value: key });
  else if (key.toLowerCase() === "u") card.act("undo");
  else return;
  event.preventDefault();
});

// Leaving waits for what can be saved, and the browser asks about what cannot.
const saveAll = () => Promise.all([...unsaved].map((card) => card.inTurn(() => card.save())));
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([download])");
  if (!link || !unsaved.size || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  saveAll().then(() => location.assign(link.href));
});
document.addEventListener("submit", (event) => {
  if (!unsaved.size || !event.target.matches("[data-after-saving]")) return;
  event.preventDefault();
  saveAll().then(() => event.target.submit());
});
addEventListener("beforeunload", (event) => {
  if (!unsaved.size) return;
  saveAll();
  event.preventDefault();
});
