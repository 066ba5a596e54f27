// What every page does: messages, confirmations, dialogs, menus and copying.

const TOAST_SECONDS = 8;
export const OFFLINE = "The server cannot be reached. Check the connection and try again.";

/** Show a sentence at the foot of the window. An error stays until it is dismissed. */
export function toast(text, level = "info") {
  const message = document.createElement("p");
  message.className = `message ${level}`;
  message.textContent = text;
  const close = message.appendChild(document.createElement("button"));
  close.className = "quiet small";
  close.textContent = "Dismiss";
  close.addEventListener("click", () => message.remove());
  // An open dialog covers the rest of the page, so the sentence goes inside it.
  const dialog = level === "error" && document.querySelector("dialog[open]");
  if (dialog) {
    dialog.querySelector(":scope > .message[role=alert]")?.remove();
    message.role = "alert";
    message.classList.add("row", "between");
    dialog.append(message);
    dialog.addEventListener("close", () => message.remove(), { once: true });
    message.scrollIntoView({ block: "nearest" });
    return;
  }
  document.getElementById("toasts").replaceChildren(message);
  if (level !== "error") setTimeout(() => message.remove(), TOAST_SECONDS * 1000);
}

/** The sentence for a request that failed. The server sends its own as plain text. */
export function explain(status, type, text) {
  if (type?.startsWith("text/plain") && status !== 413) return text;
  return {
    400: "That is too large to send, or was damaged on the way.",
    403: "You are not allowed to do that, or this page is out of date. Reload it.",
    404: "That is no longer there. Somebody may have deleted it.",
    413: "That is too large to send at once.",
  }[status] ?? "Something went wrong on the server. Try again.";
}

/** Read each time, because signing in again in another tab changes it. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
});
document.addEventListener("htmx:responseError", ({ target, detail: { xhr } }) => {
  if (xhr.status === 404 && target.matches("[hx-trigger^=every]")) target.remove();
  toast(explain(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText), "error");
});
document.addEventListener("htmx:sendError", () => toast(OFFLINE, "error"));
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const shown = document.querySelector("#toasts .error");
  const outdated = detail.requestConfig.verb === "post" || shown?.firstChild.data === OFFLINE;
  if (detail.successful && outdated && !detail.xhr.getResponseHeader("HX-Trigger")) shown?.remove();
});
document.addEventListener("toast", ({ detail }) => toast(detail.text, detail.level));

// A form with data-confirm asks first.
let confirmed = null;
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const question = form.dataset.confirm;
  if (!question || confirmed === form) return;
  event.preventDefault();
  event.stopPropagation();
  const dialog = document.getElementById("confirm");
  dialog.querySelector("p").textContent = question;
  dialog.querySelector("[value=yes]").textContent = submitter?.textContent.trim() || "Yes";
  dialog.returnValue = "";
  dialog.onclose = () => {
    if (dialog.returnValue !== "yes") return;
    confirmed = form;
    form.requestSubmit(submitter);
    confirmed = null;
  };
  dialog.showModal();
}, true);

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target) || target.closest("a, button")) menu.open = false;
  }
  const { open, close, copy, print } = target.closest("button")?.dataset ?? {};
  if (open) document.getElementById(open).showModal();
  if (close !== undefined) target.closest("dialog").close();
  if (print !== undefined) window.print();
  if (copy) {
    const field = document.getElementById(copy);
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      toast("Copied.", "success");
    } catch {
      toast("It is selected: press Ctrl+C to copy it.");
    }
  }
});

document.addEventListener("keydown", ({ key, target }) => {
  const menu = key === "Escape" && target.closest("details.menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A job's status can be dismissed, and a page that only waits for one reloads when it ends.
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-dismiss]")) target.closest(".job").remove();
});
document.addEventListener("job-finished", ({ target }) => {
  if (target.closest("[data-reload]")) location.reload();
});
