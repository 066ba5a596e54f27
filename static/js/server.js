// Requests that the editor makes by itself, where htmx's swap would disturb typing.

import { OFFLINE, explain } from "./site.js";

/** The token is read each time, because signing in again in another tab changes it. */
function headers() {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
  return { "X-CSRFToken": token, "HX-Request": "true" };
}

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
  let reply, text;
  try {
    reply = await fetch(url, { headers: headers(), cache: "no-store", ...post });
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
