// A reply is a list of elements. Each one's namesake on the page is changed in place, not
// replaced, so that focus, scroll, open panels and half-typed text all survive.

import { showNotices } from "./notices.js";
import { fillSlot } from "./slots.js";

// An event on <body>, not an extension: htmx finds those through the element that asked, which
// can be gone by the time its reply arrives.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  detail.shouldSwap = false;
  const reply = document.createElement("template");
  reply.innerHTML = detail.serverResponse;
  for (const next of [...reply.content.children]) {
    const shown = next.id && document.getElementById(next.id);
    // Replies can overtake each other.
    if (!shown || Number(next.dataset.version) < Number(shown.dataset.version)) continue;
    if (next.id === "notices") showNotices([...next.children]);
    else if (next.matches(".slot")) fillSlot(shown, next);
    else patch(shown, next);
    htmx.process(shown);
  }
});

function patch(shown, next) {
  if (shown.isEqualNode(next)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.data = next.data;
    return;
  }
  if (shown.matches(".slot")) return;
  for (const { name } of [...shown.attributes]) {
    if (name !== "open" && !next.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  patchChildren(shown, next);
}

// Children are paired by id or, having none, by their order among those of their kind. One that
// htmx listens to is a kind of its own, since its listeners would outlive its attributes.
function kind(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const listens = node.hasAttribute("hx-get") || node.hasAttribute("hx-post");
  return `${node.nodeName} ${listens} ${node.getAttribute("id")}`;
}

function patchChildren(parent, next) {
  const unpaired = new Map();
  for (const node of parent.childNodes) {
    const name = kind(node);
    if (unpaired.has(name)) unpaired.get(name).push(node);
    else unpaired.set(name, [node]);
  }
  const pairs = [...next.childNodes].map((node) => [unpaired.get(kind(node))?.shift(), node]);
  for (const node of [...unpaired.values()].flat()) node.remove();

  let place = parent.firstChild;
  for (const [shown, node] of pairs) {
    // Moving an element takes its focus away, so it is the text in between that gives way.
    while (shown?.nodeType === Node.ELEMENT_NODE && place.nodeType === Node.TEXT_NODE) {
      const text = place;
      place = place.nextSibling;
      text.remove();
    }
    if (shown && shown === place) place = place.nextSibling;
    else parent.insertBefore(shown ?? node, place);
    if (shown) patch(shown, node);
  }
}
