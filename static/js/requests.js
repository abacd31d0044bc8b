// What holds for every request that htmx makes.

import { answered, isBusy, isFromThisSite, watch } from "./contact.js";
import { clearNotices, labelOf, notify, words } from "./notices.js";

Object.assign(htmx.config, {
  allowNestedOobSwaps: false, // a part has `hx-swap-oob` also when it comes inside a larger one
  defaultSettleDelay: 0,
  attributesToSettle: [],
  allowEval: false,
  historyEnabled: false,
  timeout: 8000,
  responseHandling: [
    { code: "204", swap: false },
    { code: "[24]..", swap: true }, // a refusal has a message to show
    { code: "...", swap: false },
  ],
});

// Signing in on another tab changes the token, so the one in the form may be out of date.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
});

// Whatever is `data-quiet` tries again by itself. The rest are links that open a dialog.
document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr, requestConfig } }) => {
  if (answered(xhr) && xhr.status === 413) notify(xhr.response); // plain text, from outside Django
  if (answered(xhr) || elt.matches("[data-quiet]")) return;
  clearNotices();
  const control = labelOf(requestConfig.elt);
  if (isBusy(xhr)) notify(words("busy"));
  else if (isFromThisSite(xhr)) notify(words("fault", control));
  else notify(words("no-contact", control), "error no-contact");
});

// A preview that could not be fetched is for other values than those in the fields.
document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (elt.matches("[hx-trigger^=input]")) elt.toggleAttribute("data-stale", !answered(xhr));
});

function ignoreStranger(event) {
  if (!isFromThisSite(event.detail.xhr)) event.preventDefault();
}

const posts = new Set();
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  watch(xhr);
  // On the element itself, since it may have left the page by the time of the reply.
  elt.addEventListener("htmx:beforeOnLoad", ignoreStranger);
  if (requestConfig.verb !== "post") return;
  posts.add(xhr);
  xhr.addEventListener("loadend", () => posts.delete(xhr));
});

export const posting = () => posts.size > 0;

// Gives the finished request, whether or not the server answered.
export function send(verb, url, source, values = {}) {
  return new Promise((resolve) => {
    const onSend = ({ detail: { xhr } }) => xhr.addEventListener("loadend", () => resolve(xhr));
    source.addEventListener("htmx:beforeSend", onSend, { once: true });
    htmx.ajax(verb, url, { source, values }).catch(() => {});
  });
}
