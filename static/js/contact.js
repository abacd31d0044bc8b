// Whether this site can be reached. A tunnel's error page or a Wi-Fi sign-in page may answer in its
// place, with any status, so only a reply with the site's own header counts.

import { setClock } from "./clock.js";

const HEADER = "Fatigue-Sheet"; // its value is the server's time
const PROBE_EVERY = 1500;
const PROBE_TIMEOUT = 4000;

let inContact = true;
let nextProbe;

export const hasContact = () => inContact;

export const isFromThisSite = (xhr) => xhr.getResponseHeader(HEADER) !== null;

// After a fault, as with no reply at all, it is not known whether the request was carried out.
export const answered = (xhr) => isFromThisSite(xhr) && xhr.status < 500;

// Too many large jobs are waiting, and nothing was done.
export const isBusy = (xhr) => isFromThisSite(xhr) && xhr.status === 503;

// Learns from how a request ends. One that the page itself aborts tells nothing.
export function watch(xhr) {
  const sentAt = Date.now();
  const onEnd = () => {
    if (isFromThisSite(xhr)) setClock(Number(xhr.getResponseHeader(HEADER)), Date.now() - sentAt);
    setContact(isFromThisSite(xhr));
  };
  for (const type of ["load", "error", "timeout"]) xhr.addEventListener(type, onEnd);
}

function setContact(reached) {
  const hasReturned = reached && !inContact;
  inContact = reached;
  if (hasReturned) document.dispatchEvent(new Event("contact-returned"));
  if (!reached) nextProbe ??= setTimeout(probeIfLost, PROBE_EVERY);
}

function probeIfLost() {
  clearTimeout(nextProbe);
  nextProbe = undefined;
  if (!inContact) probe();
}

// Asks for something that changes nothing. Resolves to whether the site replied.
export function probe() {
  const xhr = new XMLHttpRequest();
  xhr.open("GET", document.body.dataset.probeUrl);
  xhr.timeout = PROBE_TIMEOUT;
  watch(xhr);
  xhr.send();
  return new Promise((resolve) => xhr.addEventListener("loadend", () => resolve(isFromThisSite(xhr))));
}

addEventListener("online", probeIfLost);
