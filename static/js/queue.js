// Sends the waiting presses one at a time, oldest first. A press leaves the queue only when this
// site has answered it, or by hand. Until then it is sent again with the same idempotency key.

import { serverTime } from "./clock.js";
import { answered, hasContact, isBusy, isFromThisSite, probe } from "./contact.js";
import { clearNotices, notify, words } from "./notices.js";
import { expectReplyTo, formOf, release } from "./panel.js";
import { keepUntilShown, undoAfter, undoNow } from "./pending.js";
import { send } from "./requests.js";
import { isWaiting, keyOf, remove, removeDependants, save, waitingPresses } from "./store.js";

const RETRY_AFTER = 1500;
const line = document.getElementById("waiting");
const fault = document.getElementById("fault");

const pressedHere = new Set();
let sending = false;
let retry;

export function enqueue(press) {
  save(press);
  pressedHere.add(keyOf(press));
  sendPresses();
}

// A hidden tab leaves other tabs' presses to them, since a refusal shows in the tab that sent it.
const isOursToSend = () => !document.hidden || [...pressedHere].some(isWaiting);

async function sendPresses() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  try {
    while (waitingPresses().length && isOursToSend()) {
      if (await sendOldest()) continue;
      retry = setTimeout(sendPresses, RETRY_AFTER);
      break;
    }
  } finally {
    sending = false;
  }
}

// Resolves to whether the queue can go on at once.
async function sendOldest() {
  let [press] = waitingPresses();
  if (press.unsent) {
    // With no contact, a press stays unsent, so that Undo and Discard can be sure to remove it.
    if (!hasContact()) return (await probe()) || sayThatFormsWait();
    press = { ...press, unsent: false, undoBefore: undoNow(press) };
    save(press);
  }
  expectReplyTo(press);
  const xhr = await send("post", press.url, line, press.values);
  fault.hidden = answered(xhr) || isBusy(xhr) || !isFromThisSite(xhr) || !isWaiting(keyOf(press));
  if (isBusy(xhr)) return sayWhyItWaits("busy-waits");
  if (!answered(xhr)) return sayThatFormsWait();
  // The page is leaving for the sign-in form, and the press is sent again after that.
  if (xhr.getResponseHeader("HX-Redirect")?.startsWith(document.body.dataset.signInUrl)) return false;
  settle(press, xhr);
  return true;
}

function settle(press, xhr) {
  if (xhr.status >= 400) {
    removeDependants(press);
  } else {
    keepUntilShown(press, xhr);
    if (press.isPartyWide) moveLaterPressesToNow();
    dropUndoIfNothingWasLogged(press, xhr);
  }
  release(press);
  remove(press);
  if (!waitingPresses().length) clearNotices(".while-waiting");
}

// The server places a step by its time. What the GM pressed after End round belongs in the new
// round, which has only now begun.
function moveLaterPressesToNow() {
  for (const press of waitingPresses().filter(({ unsent }) => unsent)) {
    save({ ...press, values: { ...press.values, at: serverTime() } });
  }
}

// Some changes, such as Mark as absent, cannot be undone. The Undo would take back an older one.
function dropUndoIfNothingWasLogged(press, xhr) {
  const isTakenBack = waitingPresses().some(({ takesBack }) => takesBack === keyOf(press));
  if (!isTakenBack || !press.undoBefore || press.undoBefore !== undoAfter(press, xhr)) return;
  removeDependants(press);
  notify(words("not-undone", press.label));
}

// An open dialog covers the list of waiting presses.
function sayThatFormsWait() {
  if (!waitingPresses().some(formOf)) return false;
  return sayWhyItWaits(fault.hidden ? "form-waits" : "form-fails");
}

function sayWhyItWaits(why) {
  if (document.querySelector(".form-waits")?.textContent !== words(why)) {
    clearNotices(".form-waits");
    notify(words(why), "error form-waits while-waiting");
  }
  return false;
}

// Only the oldest, which holds the others up, so that one slip cannot lose them all.
function discard() {
  const [press] = waitingPresses();
  if (!press) return;
  removeDependants(press);
  remove(press);
  if (press.unsent) notify(words("discarded", press.label), "info no-contact");
  else notify(words("maybe-saved", press.label), "info");
  fault.hidden = true;
  sendPresses();
}

line.querySelector("button").addEventListener("click", discard);
for (const type of ["DOMContentLoaded", "visibilitychange", "contact-returned"]) {
  document.addEventListener(type, sendPresses);
}
