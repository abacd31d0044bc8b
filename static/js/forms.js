// Forms that the browser itself posts, and that lead to another page.

import { newKey, waitingPresses } from "./store.js";

// The page is told nothing if the user stops its load, so the form is then freed by a timer.
const BUSY_FOR = 8000;

let underWay = null; // the form and the button that have been pressed
let heldBack = false;
let timer;

function take(form, button) {
  free();
  underWay = { form, button };
  button?.setAttribute("data-waiting", "");
}

function free() {
  clearTimeout(timer);
  underWay?.button?.removeAttribute("data-waiting");
  [underWay, heldBack] = [null, false];
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  // A second request would cancel the first one's reply, with any cookie that it sets.
  if (underWay?.form === form && underWay.button === button) return event.preventDefault();
  take(form, button);
  heldBack = waitingPresses().length > 0; // it must not overtake them
  if (heldBack) event.preventDefault();
  else timer = setTimeout(free, BUSY_FOR);
});

document.addEventListener("presses-changed", () => {
  if (!heldBack || waitingPresses().length) return;
  const { form, button } = underWay;
  free();
  if (form.isConnected && (!button || button.form === form)) form.requestSubmit(button);
});

document.addEventListener("input", free);

// A page that comes back from the history may have a key that is spent, and fields that the browser
// has filled in again.
addEventListener("pageshow", ({ persisted }) => {
  free();
  const isFromHistory = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (isFromHistory) {
    for (const field of document.querySelectorAll("input[type=hidden][name=key]")) field.value = newKey();
  }
  setTimeout(() => refreshPreviews(isFromHistory)); // some browsers fill the fields in after this event
});

document.addEventListener("contact-returned", () => refreshPreviews(false));

function refreshPreviews(evenIfUnedited) {
  for (const preview of document.querySelectorAll("form [hx-trigger^=input]")) {
    const fields = [...preview.closest("form").querySelectorAll("input, textarea, select")];
    if (evenIfUnedited || fields.some(isEdited)) htmx.trigger(preview, "input");
  }
}

function isEdited(field) {
  if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
  if (!field.matches("select")) return field.value !== field.defaultValue;
  const atFirst = [...field.options].findIndex(({ defaultSelected }) => defaultSelected);
  return field.selectedIndex !== Math.max(atFirst, 0);
}
