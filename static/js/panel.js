// A form in the dialog stays open while its press waits, since the answer may point out an error.
// It can also be closed, and the answer then must not disturb what the user has gone on to do.

import { clearNotices } from "./notices.js";
import { isWaiting, keyOf } from "./store.js";

const panel = document.getElementById("panel");

let submitted = null; // the form whose press waits, and that press's key
let answering = null; // the press that this tab sent last
let isQueuesReply = false;
let replyIsRefusal = false;
const refusedForms = []; // to be shown once no other dialog is open

export function holdOpen(form, press) {
  submitted = { form, key: keyOf(press) };
}

// The open form that a press came from.
export function formOf(press) {
  return submitted?.key === keyOf(press) && panel.open && submitted.form.isConnected ? submitted.form : null;
}

export function expectReplyTo(press) {
  answering = press;
}

document.addEventListener("htmx:beforeSwap", ({ detail: { xhr, requestConfig } }) => {
  isQueuesReply = requestConfig.elt.id === "waiting";
  replyIsRefusal = xhr.status >= 400;
});

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target !== panel || !isQueuesReply || formOf(answering)) return;
  detail.shouldSwap = false;
  if (replyIsRefusal) refusedForms.push([...detail.fragment.childNodes]);
  showRefusedForm();
});

// What was typed is not lost: the form comes back with its errors.
function showRefusedForm() {
  if (!refusedForms.length || document.querySelector("dialog[open]")) return;
  panel.replaceChildren(...refusedForms.shift());
  htmx.process(panel);
}

// The event does not bubble. The timer lets a dialog that takes the closed one's place open first.
document.addEventListener("close", () => setTimeout(showRefusedForm), { capture: true });

// The server sends this event when it has saved a form.
document.addEventListener("close-dialog", () => answering && formOf(answering) && panel.close());

// Another tab has had the answer and shown it. A second press here would do it all again.
addEventListener("storage", () => {
  if (!submitted || isWaiting(submitted.key)) return;
  if (submitted.form.isConnected) panel.close();
});

export function release(press) {
  if (submitted?.key !== keyOf(press)) return;
  submitted = null;
  clearNotices(".form-waits");
}
