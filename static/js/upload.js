// Files are sent as soon as they are chosen, or dropped anywhere on the course's page.

import { toast } from "./site.js";

const form = document.getElementById("upload");
const input = form.elements.files;
const progress = form.querySelector("progress");

function send() {
  const files = [...input.files];
  const limit = Number(form.dataset.limit);
  const large = files.find((file) => file.size > limit);
  const total = files.reduce((sum, file) => sum + file.size, 0);
  if (total > limit) {
    const what = large ? `${large.name} is` : "Together these files are";
    const advice = large ? "split it up" : "add them a few at a time";
    toast(`${what} over the limit of ${limit / 2 ** 20} MB: ${advice}.`, "error");
    input.value = "";
  } else if (files.length) {
    progress.hidden = false;
    htmx.trigger(form, "chosen");
  }
}

input.addEventListener("change", send);
form.addEventListener("htmx:xhr:progress", ({ detail }) => {
  if (detail.total) progress.value = detail.loaded / detail.total;
});
form.addEventListener("htmx:afterRequest", () => {
  progress.hidden = true;
  input.value = "";
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("over");
});
document.addEventListener("dragleave", () => form.classList.remove("over"));
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  form.classList.remove("over");
  input.files = event.dataTransfer.files;
  send();
});
