// Ticking questions in the bank. Shift-click ticks a run of them.

const byId = (id) => document.getElementById(id);
const boxes = () => [...document.querySelectorAll("#questions input")];
let last = null;

function show() {
  const everything = byId("everything");
  const ticked = boxes().filter((box) => box.checked).length;
  const all = ticked === boxes().length;
  byId("all").checked = all;
  byId("all").indeterminate = ticked > 0 && !all;
  if (everything) {
    everything.checked &&= all;
    everything.closest("label").hidden = !all;
  }
  const count = everything?.checked ? Number(everything.value) : ticked;
  const questions = count === 1 ? "1 question" : `${count.toLocaleString("en")} questions`;
  byId("ticked").textContent = count ? `${questions} ticked` : "";
  byId("actions").disabled = !count;
  byId("delete").dataset.confirm = `Delete ${questions} for good, with history and ratings? This cannot be undone.`;
}

document.addEventListener("click", ({ target, shiftKey }) => {
  if (!target.matches(".bank input[type=checkbox]")) return;
  const listed = boxes();
  let run = target.id === "all" ? listed : [];
  if (listed.includes(target)) {
    const ends = [listed.indexOf(last), listed.indexOf(target)].sort((a, b) => a - b);
    if (shiftKey && ends[0] >= 0) run = listed.slice(ends[0], ends[1] + 1);
    last = target;
  }
  for (const box of run) box.checked = target.checked;
  show();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("#to-quiz select")) byId("new-title").hidden = Boolean(target.value);
});
