// Keeps an open sheet or board up to date.

import { send } from "./requests.js";

const POLL_EVERY = 2000;
const screen = document.querySelector("main[data-version]");
const source = document.getElementById("news");

async function poll() {
  if (!document.hidden) {
    const xhr = await send("get", screen.dataset.url, source, { since: screen.dataset.version });
    if (xhr.status === 404) return location.reload();
  }
  setTimeout(poll, POLL_EVERY);
}

if (screen) setTimeout(poll, POLL_EVERY);
