// A press shows at once, before any answer: in the list of waiting presses, on its own button, on
// a switch that it moves, and on Undo.
//
// The markup stays the server's. Whatever is changed here is changed back before a reply is swapped
// in, and then applied again for the presses that still wait.

import { words } from "./notices.js";
import { formOf } from "./panel.js";
import { screen, screenOf, shownVersion } from "./screen.js";
import { keyOf, waitingPresses } from "./store.js";

// An Undo's value for "my newest change", which the page cannot name until it has been answered.
export const NEWEST = "newest";

const line = document.getElementById("waiting");
const switchLabels = [...line.parentElement.querySelector("template").content.children];

let unshown = []; // answered presses whose replies were overtaken, each with the version that has it
let reverts = [];

const pathOf = (url) => url.split("?")[0];
const undoButton = () => document.querySelector("#undo[form=taps]");
const isFromHere = (press) => Boolean(screen) && press.screen === screen.dataset.screen;

export function keepUntilShown(press, xhr) {
  if (isFromHere(press)) unshown.push({ press, version: screenOf(xhr).version });
}

function unshownPresses() {
  unshown = unshown.filter(({ version }) => version > shownVersion());
  return unshown.map(({ press }) => press);
}

// This screen's presses that it does not show the result of yet, oldest first.
export function pendingPresses() {
  return [...unshownPresses(), ...waitingPresses().filter(isFromHere)];
}

// The same, without the Undos and what they take back.
export function standingPresses() {
  const presses = pendingPresses();
  const takenBack = presses.map(({ takesBack }) => takesBack);
  return presses.filter((press) => !press.isUndo && !takenBack.includes(keyOf(press)));
}

// What Undo names by the server's own markup, if that is up to date with this screen's answers.
export function undoNow(press) {
  if (!isFromHere(press) || unshownPresses().length) return undefined;
  revert();
  const value = undoButton()?.value;
  show();
  return value;
}

// The same after a reply, which holds the button if it has changed.
export function undoAfter(press, xhr) {
  const reply = new DOMParser().parseFromString(xhr.response, "text/html");
  return reply.getElementById("undo")?.value ?? undoNow(press);
}

function setAttribute(element, name, value) {
  const put = (text) => (text === null ? element.removeAttribute(name) : element.setAttribute(name, text));
  const before = element.getAttribute(name);
  reverts.push(() => put(before));
  put(value);
}

function setText(node, text) {
  const before = node.textContent;
  reverts.push(() => (node.textContent = before));
  node.textContent = text;
}

function revert() {
  for (const each of reverts.reverse()) each();
  reverts = [];
}

function show() {
  revert();
  showList();
  for (const press of standingPresses()) showOnButtons(press);
  showOnUndo();
}

// Such as "Orc 1: Attack, Parry · Orc 2: Down · End round".
function showList() {
  const groups = [];
  for (const press of waitingPresses()) {
    const whose = press.whose || (isFromHere(press) ? "" : press.heading) || "";
    if (groups.at(-1)?.whose !== whose) groups.push({ whose, labels: [] });
    groups.at(-1).labels.push(press.label);
  }
  const text = groups.map(({ whose, labels }) => (whose && `${whose}: `) + labels.join(", ")).join(" · ");
  const list = line.querySelector("b");
  if (list.textContent !== text) list.textContent = text; // a screen reader announces each change
  line.hidden = !groups.length;
}

function showOnButtons(press) {
  const form = formOf(press);
  if (form) {
    setAttribute(form, "data-waiting", "");
    setAttribute(form, "inert", ""); // whatever was typed now would be lost when the answer came
  }
  for (const button of document.querySelectorAll("button[form=taps]")) {
    if (pathOf(button.getAttribute("formaction")) !== pathOf(press.url)) continue;
    const wasPressed = !button.name || fieldsOf(button).some(([name, value]) => press.values[name] === value);
    if (button.matches("[data-opposite], [value=true], [value=false]")) {
      if (wasPressed) flip(button);
    } else if (button.hasAttribute("aria-pressed")) {
      setAttribute(button, "aria-pressed", wasPressed); // one of several choices
    }
    if (wasPressed) setAttribute(button, "data-waiting", "");
  }
}

// Its own name and value, and those of other buttons that move the same thing, as Drop pack does.
function fieldsOf(button) {
  return [[button.name, button.value], ...new URLSearchParams(button.dataset.also ?? "")];
}

// Turns a switch into the button that would switch back.
function flip(button) {
  const { opposite } = button.dataset;
  if (opposite) {
    setAttribute(button, "data-opposite", button.getAttribute("formaction"));
    setAttribute(button, "formaction", opposite);
  } else {
    if (button.hasAttribute("aria-pressed")) setAttribute(button, "aria-pressed", button.value);
    setAttribute(button, "value", button.value === "false");
  }
  setAttribute(button, "data-flipped", button.hasAttribute("data-flipped") ? null : "");
  const label = button.firstChild;
  for (const { dataset } of switchLabels) {
    const shown = label.textContent.trim();
    if (shown !== dataset.on && shown !== dataset.off) continue;
    setText(label, `${shown === dataset.on ? dataset.off : dataset.on} `);
    break;
  }
}

function showOnUndo() {
  const button = undoButton();
  const presses = pendingPresses();
  if (!button || !presses.length) return;
  const newest = standingPresses().at(-1);
  const whose = screen.matches(".board") ? newest?.whose : "";
  const hint = newest ? [newest.label, whose].filter(Boolean).join(", ") : words("step-before");
  setAttribute(button, "disabled", null);
  setAttribute(button, "value", NEWEST);
  setText(button.querySelector("small"), hint);
  if (presses.at(-1).isUndo) setAttribute(button, "data-waiting", "");
}

// htmx swaps a whole reply synchronously.
document.addEventListener("htmx:beforeSwap", () => {
  revert();
  queueMicrotask(show);
});
document.addEventListener("presses-changed", show);
addEventListener("pageshow", show);
show();
