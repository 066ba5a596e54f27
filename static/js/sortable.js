// A list that is put in order by dragging, by the arrow keys or by its buttons, and saves itself.

const list = document.querySelector(".sortable");
const KEYS = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };
const SCROLL_EDGE = 60;
const rows = () => [...list.children];
const order = () => rows().map((row) => row.dataset.id).join();
const handle = (row) => row?.querySelector("[data-handle]");
let saved;

// The others move round it, so that it keeps the focus and the pointer.
function place(row, index) {
  const others = rows().filter((other) => other !== row);
  const to = Math.max(0, Math.min(index, others.length));
  const from = rows().indexOf(row);
  row.before(...others.slice(from, to));
  row.after(...others.slice(to, from));
}

function save(row) {
  document.getElementById("moved").textContent = `Now number ${rows().indexOf(row) + 1} of ${rows().length}.`;
  const request = { source: list, swap: "none", values: { order: order() } };
  htmx.ajax("POST", list.dataset.orderUrl, request).catch(() => {}); // Its events tell of a failure.
}

function move(row, by) {
  place(row, rows().indexOf(row) + by);
  row.scrollIntoView({ block: "nearest" });
  save(row);
}

function drag({ target, pointerId, button }) {
  if (button !== 0 || !target.matches("[data-handle]")) return;
  const row = target.closest("li");
  const before = order();
  const dragging = new AbortController();
  const on = (name, listener) => target.addEventListener(name, listener, { signal: dragging.signal });
  target.setPointerCapture(pointerId);
  row.classList.add("dragged");
  on("pointermove", ({ clientY }) => {
    if (clientY < SCROLL_EDGE) scrollBy(0, -16);
    if (clientY > innerHeight - SCROLL_EDGE) scrollBy(0, 16);
    const above = rows().filter((other) => {
      const { top, height } = other.getBoundingClientRect();
      return other !== row && top + height / 2 < clientY;
    });
    place(row, above.length);
  });
  on("lostpointercapture", () => {
    dragging.abort();
    row.classList.remove("dragged");
    if (order() !== before) save(row);
  });
}

if (list) {
  saved = order();
  list.addEventListener("pointerdown", drag);
  list.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || !event.target.closest(".mover")) return;
    event.preventDefault();
    move(event.target.closest("li"), KEYS[event.key]);
  });
  list.addEventListener("click", ({ target }) => {
    if (target.dataset.move) move(target.closest("li"), Number(target.dataset.move));
  });
  // An order that could not be saved is taken back, so the page never shows what is not stored.
  list.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.requestConfig.elt !== list) return;
    if (detail.successful) saved = detail.requestConfig.parameters.order;
    else list.append(...saved.split(",").flatMap((id) => rows().filter((row) => row.dataset.id === id)));
  });
  // The focus would go with a row that is removed.
  list.addEventListener("htmx:beforeSwap", ({ detail: { shouldSwap, requestConfig, target } }) => {
    if (!shouldSwap || requestConfig.elt.getAttribute("hx-swap") !== "delete") return;
    handle(target.nextElementSibling ?? target.previousElementSibling)?.focus();
  });
}
