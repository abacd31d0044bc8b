// Keeps an open screen up to date. A socket says which version there is, and htmx then
// fetches it. While there is no socket, the page polls.

import { answered } from "./contact.js";
import { posting, send } from "./requests.js";
import { screen, screenOf, shownVersion } from "./screen.js";

const POLL_EVERY = 2000;
const PING_EVERY = 10_000;
const ANSWER_WITHIN = 4000;

const notLive = document.getElementById("not-live");

let socket = null;
let newestVersion = 0; // the highest that the socket or a reply has named
let fetching = false;
let fetchAgain = false;
let silence;
let failures = 0;
let nextAttempt = 0;

export async function refresh() {
  if (document.hidden) return;
  fetchAgain = fetching;
  if (fetching) return;
  fetching = true;
  const knownAtStart = newestVersion;
  const xhr = await send("get", location.pathname + location.search, notLive);
  fetching = false;
  notLive.hidden = answered(xhr);
  if (!answered(xhr) || xhr.getResponseHeader("HX-Redirect")) return;
  // The page is gone, is in another language, or has become another kind of page for this user.
  const replaced = xhr.status === 200 && screenOf(xhr).name !== screen.dataset.screen;
  if (replaced || xhr.status === 403 || xhr.status === 404) location.reload();
  else if (fetchAgain) refresh();
  else if (xhr.status === 200 || newestVersion > knownAtStart) catchUp();
}

function catchUp() {
  // The answer to our own tap, or to a fetch under way, brings the same news.
  if (newestVersion > shownVersion() && !posting() && !fetching) refresh();
}

function connect() {
  if (socket || !screen.dataset.socket || Date.now() < nextAttempt) return;
  const shownAtStart = shownVersion();
  socket = new WebSocket(location.origin.replace(/^http/, "ws") + screen.dataset.socket);
  expectAnswer();
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = undefined;
    failures = 0;
    newestVersion = Number(data);
    if (newestVersion < shownAtStart) location.reload(); // a backup has been restored
    if (newestVersion <= shownVersion()) notLive.hidden = true;
    catchUp();
  };
  // Also when access has ended. A reload at once could meet no network, and leave an error page.
  socket.onclose = () => {
    hangUp();
    refresh();
  };
}

function hangUp() {
  if (!socket) return;
  clearTimeout(silence);
  silence = undefined;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  nextAttempt = Date.now() + Math.min(500 * 2 ** failures++, 15_000);
}

// A socket that died while the phone slept still looks open.
function expectAnswer() {
  silence ??= setTimeout(() => {
    hangUp();
    notLive.hidden = false;
  }, ANSWER_WITHIN);
}

function ping() {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send("?");
  expectAnswer();
}

function poll() {
  connect();
  if (socket?.readyState !== WebSocket.OPEN || !notLive.hidden) refresh();
  else catchUp();
}

function wake() {
  if (document.hidden) return;
  nextAttempt = 0;
  connect();
  ping();
  refresh();
}

if (screen) {
  document.addEventListener("DOMContentLoaded", connect);
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const { name, version } = screenOf(detail.xhr);
    if (name === screen.dataset.screen) newestVersion = Math.max(newestVersion, version);
    if (detail.requestConfig.verb === "post") setTimeout(catchUp);
  });
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("contact-returned", () => {
    if (!notLive.hidden && !fetching) refresh();
  });
  addEventListener("online", wake);
  addEventListener("offline", refresh);
  setInterval(poll, POLL_EVERY);
  setInterval(ping, PING_EVERY);
}
