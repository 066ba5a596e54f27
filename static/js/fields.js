// A question's fields: adding and removing options and pairs, and growing with their text.

const SIZES_ITSELF = CSS.supports("field-sizing", "content");

/** Make each field within `root` as tall as its text, where the stylesheet cannot. */
export function fit(root) {
  if (SIZES_ITSELF) return;
  for (const field of root.querySelectorAll(".wording textarea")) {
    field.style.height = "auto";
    if (field.scrollHeight) field.style.height = `${field.scrollHeight + 2}px`;
  }
}

function renumber(rows) {
  [...rows.children].forEach((row, index) => {
    for (const control of row.querySelectorAll("[aria-label]")) {
      control.ariaLabel = control.getAttribute("aria-label").replace(/\d+/, index + 1);
      if (control.type === "radio") control.value = index;
    }
  });
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-row]")) return;
  const rows = target.closest(".wording").querySelector(".rows");
  if (target.dataset.row === "add") {
    const row = rows.lastElementChild.cloneNode(true);
    for (const field of row.querySelectorAll("textarea")) field.value = "";
    for (const radio of row.querySelectorAll("input")) radio.checked = false;
    rows.append(row);
    renumber(rows);
    row.querySelector("textarea").focus();
  } else if (rows.children.length > 1) {
    rows.nextElementSibling.focus();
    target.closest(".line").remove();
    renumber(rows);
    rows.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

document.addEventListener("input", ({ target }) => {
  const wording = target.closest(".wording");
  if (wording) fit(wording);
});
document.addEventListener("toggle", ({ target }) => fit(target), true);
addEventListener("resize", () => fit(document));
fit(document);
