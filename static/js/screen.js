// The open sheet, board, roster, journey or party's gear, and what it tells the server about itself.
// `characters/web/updates.py` describes the two headers.

export const screen = document.querySelector("[data-screen]");

export const shownVersion = () => Number(screen.dataset.version);

// A pane that is out of sight waits for its update until it is opened. One that is `data-eager`
// does not, since it must still be right if the connection has gone by then.
function isWanted(part) {
  return "eager" in part.dataset || getComputedStyle(part).display !== "none";
}

export function describeScreen() {
  const parts = [...screen.querySelectorAll("[data-stamp]")].filter(isWanted);
  const stamps = parts.map((part) => `${part.id}:${part.dataset.stamp}`);
  return [screen.dataset.screen, screen.dataset.version, ...stamps].join(" ");
}

// The screen and version that a reply is about. Both are undefined if it updates no screen.
export function screenOf(xhr) {
  const [name, version] = xhr.getResponseHeader("Screen")?.split(" ") ?? [];
  return { name, version: version && Number(version) };
}
