// Menus, pickers and forms open as modal dialogs, one at a time. Close, Escape and Back close them.

import { addHistoryEntry } from "./history.js";

const panel = document.getElementById("panel"); // the dialog that the server fills
const openDialog = () => document.querySelector("dialog[open]");

// The control that focus returns to. Browsers do this too, but Safari focuses no control on a tap.
let opener = null;

export const dialogOpener = () => opener;

function show(dialog) {
  if (dialog.open) return;
  openDialog()?.close();
  dialog.showModal();
  addHistoryEntry();
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (control && !control.closest("dialog")) opener = control;
  if (control?.matches("[data-opens]")) {
    event.preventDefault();
    const dialog = document.querySelector(control.dataset.opens || control.hash);
    show(dialog);
    dialog.querySelector("input[autofocus]")?.select(); // so that typing replaces what was left in it
  } else if (control?.matches("[data-close]")) {
    event.preventDefault();
    control.closest("dialog").close();
  } else if (isOnBackdrop(event) && !event.target.querySelector(".form")) {
    event.target.close(); // but not a form, whose typed text would be lost
  }
});

function isOnBackdrop({ target, clientX, clientY }) {
  if (!target.matches("dialog")) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

// The panel's content has been swapped in.
new MutationObserver(() => {
  if (!panel.querySelector("header")) return;
  show(panel);
  // Where typing is optional, a phone's keyboard would only cover the buttons.
  const fields = panel.querySelector("[data-typing-is-optional]") ? null : panel;
  const field =
    panel.querySelector("[aria-invalid]") ??
    fields?.querySelector("input:not([type=hidden]), select, textarea") ??
    panel.querySelector("[data-close]");
  field.focus();
  if (field.matches("input:not([aria-invalid])")) field.select();
}).observe(panel, { childList: true });

document.addEventListener(
  "close",
  ({ target }) => {
    if (target === panel && !panel.open) panel.replaceChildren();
    // Starting a fight removes the link that opened its dialog.
    const control = opener?.isConnected ? opener : document.querySelector("[data-screen] .main");
    if (!openDialog()) control?.focus({ preventScroll: true });
  },
  { capture: true }, // the event does not bubble
);
