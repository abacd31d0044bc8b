// Keeps an open sheet or board up to date. A socket says which version there is, and htmx then
// fetches it. While there is no socket, the page polls.

import { answered, posting, send } from "./requests.js";

const POLL_EVERY = 2000;
const TEST_LINE_EVERY = 10_000;
const ANSWER_WITHIN = 4000;
const ACCESS_ENDED = 4403;

const screen = document.querySelector("[data-version]");
const indicator = document.getElementById("not-live");
const shown = () => Number(screen.dataset.version);

let socket = null;
let announced = 0;
let fetching = false;
let silence;
let failures = 0;
let nextAttempt = 0;

async function refresh() {
  if (fetching || document.hidden) return;
  fetching = true;
  const aim = announced;
  const xhr = await send("get", screen.dataset.url, indicator, { since: shown() });
  fetching = false;
  indicator.hidden = answered(xhr);
  if (xhr.getResponseHeader("HX-Redirect")) return;
  // The page is gone, or has become another kind of page for this user.
  const replaced = xhr.status === 200 && !xhr.response.includes(`id="${screen.id}"`);
  if (replaced || xhr.status === 403 || xhr.status === 404) location.reload();
  else if (announced > aim) catchUp();
}

function catchUp() {
  // The answer to our own tap brings the same news.
  if (announced > shown() && !posting()) refresh();
}

function connect() {
  if (socket || !screen.dataset.socket || Date.now() < nextAttempt) return;
  const shownAtStart = shown();
  socket = new WebSocket(location.origin.replace(/^http/, "ws") + screen.dataset.socket);
  expectAnswer();
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = undefined;
    failures = 0;
    announced = Number(data);
    if (announced < shownAtStart) location.reload(); // a backup has been restored
    if (announced <= shown()) indicator.hidden = true;
    catchUp();
  };
  socket.onclose = ({ code }) => {
    hangUp();
    if (code === ACCESS_ENDED) location.reload();
    else refresh();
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
    indicator.hidden = false;
  }, ANSWER_WITHIN);
}

function testLine() {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send("?");
  expectAnswer();
}

function poll() {
  connect();
  if (socket?.readyState !== WebSocket.OPEN || !indicator.hidden) refresh();
  else catchUp();
}

function wake() {
  if (document.hidden) return;
  nextAttempt = 0;
  connect();
  testLine();
  refresh();
}

if (screen) {
  document.addEventListener("DOMContentLoaded", connect);
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.requestConfig.verb === "post") setTimeout(catchUp);
  });
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", refresh);
  setInterval(poll, POLL_EVERY);
  setInterval(testLine, TEST_LINE_EVERY);
}
