// What holds for every request that htmx makes.

import { clearNotices, labelOf, notify } from "./notices.js";

Object.assign(htmx.config, {
  allowNestedOobSwaps: false, // a part has `hx-swap-oob` also when it comes inside a larger one
  defaultSettleDelay: 0,
  attributesToSettle: [],
  allowEval: false,
  includeIndicatorStyles: false,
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

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr, requestConfig } }) => {
  if (xhr.status === 413) notify(xhr.response); // plain text, from outside Django
  if (answered(xhr) || elt.matches("[data-quiet]")) return;
  clearNotices();
  const { unsent, unsaved } = document.querySelector(".notice-area").dataset;
  const control = requestConfig.triggeringEvent?.submitter ?? requestConfig.elt;
  if (xhr.status && requestConfig.verb === "post") notify(unsaved);
  else notify(unsent.replace("{control}", () => labelOf(control)), "no-contact");
});

const posts = new Set();
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  posts.add(xhr);
  xhr.addEventListener("loadend", () => posts.delete(xhr));
});

export const posting = () => posts.size > 0;

export const answered = (xhr) => xhr.status > 0 && xhr.status < 500;

// Gives the finished request, whether or not the server answered.
export function send(verb, url, source, values = {}) {
  return new Promise((resolve) => {
    source.addEventListener("htmx:afterRequest", ({ detail }) => resolve(detail.xhr), { once: true });
    htmx.ajax(verb, url, { source, values }).catch(() => {});
  });
}
