// Requests that the editor makes by itself, where htmx's swap would disturb typing.

import { OFFLINE, csrfToken, explain } from "./site.js";

/** A request that failed. `status` is 0 when the server was not reached. */
export class Refusal extends Error {
  constructor(message, status, body = "") {
    super(message);
    Object.assign(this, { status, body });
  }
}

/** The reply's text. With `fields` it is a POST. */
export async function request(url, fields) {
  const post = fields && { method: "POST", body: new URLSearchParams(fields) };
  const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
  let reply, text;
  try {
    reply = await fetch(url, { headers, cache: "no-store", ...post });
    text = await reply.text();
  } catch {
    throw new Refusal(OFFLINE, 0);
  }
  if (reply.ok) return text;
  const message = explain(reply.status, reply.headers.get("Content-Type"), text);
  throw new Refusal(message, reply.status, text);
}

/** The elements of a piece of the server's HTML. */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children];
}
