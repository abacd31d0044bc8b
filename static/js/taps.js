// A tap is stored before it is sent, and forgotten only when the server has answered.
// Taps go one at a time, oldest first. Each has an idempotency key, so a repeat is harmless.

import { labelOf } from "./notices.js";
import { answered, send } from "./requests.js";

const RETRY_AFTER = 1500;
const waiting = document.getElementById("waiting");
// One stored item for each tap, so that two tabs cannot overwrite each other's.
const prefix = `tap:${document.body.dataset.user}:`;
let sending = false;
let retry;

function storedTaps() {
  return Object.keys(localStorage)
    .filter((name) => name.startsWith(prefix))
    .map((name) => ({ name, ...JSON.parse(localStorage.getItem(name)) }))
    .sort((one, other) => one.place - other.place);
}

function showWaiting() {
  const labels = storedTaps().map((tap) => tap.label);
  waiting.hidden = !labels.length;
  waiting.querySelector("b").textContent = labels.join(", ");
}

async function sendTaps() {
  showWaiting();
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  for (let tap; ([tap] = storedTaps()).length; ) {
    const xhr = await send("post", tap.url, waiting, tap.values);
    document.getElementById("fault").hidden = xhr.status < 500;
    if (!answered(xhr)) {
      retry = setTimeout(sendTaps, RETRY_AFTER);
      break;
    }
    if (xhr.getResponseHeader("HX-Redirect")) break; // kept until the player has signed in again
    localStorage.removeItem(tap.name);
    showWaiting();
  }
  sending = false;
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.id !== "taps") return;
  event.preventDefault();
  // `crypto.randomUUID` is missing on plain HTTP, which is what the table's Wi-Fi gives.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const { csrfmiddlewaretoken, ...values } = Object.fromEntries(new FormData(form));
  if (button.name) values[button.name] = button.value;
  const tap = {
    place: (storedTaps().at(-1)?.place ?? 0) + 1,
    url: button.getAttribute("formaction"),
    label: labelOf(button),
    values: { ...values, key },
  };
  localStorage.setItem(prefix + key, JSON.stringify(tap));
  button.closest("dialog")?.close();
  sendTaps();
});

waiting.querySelector("button").addEventListener("click", () => {
  for (const tap of storedTaps()) localStorage.removeItem(tap.name);
  showWaiting();
});
addEventListener("storage", showWaiting);
addEventListener("online", sendTaps);
document.addEventListener("DOMContentLoaded", sendTaps);
