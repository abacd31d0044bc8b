// How replies land. htmx swaps each element of a reply out of band, most of them with Idiomorph.

import { describeScreen, screen, screenOf, shownVersion } from "./screen.js";

// A morph keeps focus. These keep what else the user has done to the page.
const TYPED = ["value", "checked", "selected"];
const callbacks = {
  beforeNodeMorphed(shown, next) {
    // The server sends `data-keep` in place of an element that the page already has right.
    const isKept = shown.id && shown.id === next.id && "keep" in next.dataset;
    return !isKept && !shown.isEqualNode(next);
  },
  beforeAttributeUpdated(name, element) {
    if (name === "open") return false;
    return !(TYPED.includes(name) && element.matches("input:not([type=hidden]), option, textarea"));
  },
};

// Idiomorph's own extension claims every swap style as inline, which makes an out-of-band
// `innerHTML` or `beforeend` insert its wrapper too.
htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap: (style, target, fragment) =>
    style === "morph" && Idiomorph.morph(target, fragment.children, { callbacks }),
});

if (screen) {
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["Screen-Shown"] = describeScreen();
  });
}

// A reply holds only what differs from the version that its request named. It does not fit if
// another reply has overtaken it, or if it answers a tap that was left waiting on another screen.
function fitsScreen({ xhr, requestConfig }) {
  const askedFrom = Number(requestConfig.headers["Screen-Shown"].split(" ")[1]);
  return screenOf(xhr).name === screen.dataset.screen && askedFrom === shownVersion();
}

// htmx swaps a whole reply synchronously, so this holds from `beforeSwap` to its last element.
let leaveScreenAlone = false;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { name, version } = screenOf(detail.xhr);
  leaveScreenAlone = Boolean(name) && !(screen && fitsScreen(detail));
  detail.ignoreTitle = leaveScreenAlone;
  if (name && !leaveScreenAlone) screen.dataset.version = version;

  // htmx looks for targets in the tree of the element that asked, and that may have left the page.
  if (detail.shouldSwap && !detail.requestConfig.elt.isConnected) {
    detail.shouldSwap = false;
    htmx.swap("body", detail.serverResponse, { swapStyle: "none", ignoreTitle: leaveScreenAlone });
  }
});

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (leaveScreenAlone && !detail.target.matches("#notices, #panel")) detail.shouldSwap = false;
});
