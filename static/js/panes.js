// A sheet holds all five panes, so its tabs work at once and with no connection.

import { goTo } from "./history.js";
import { refresh } from "./live.js";
import { screen } from "./screen.js";

const tabs = [...document.querySelectorAll(".tabs a")];

function showPaneOfAddress() {
  const current = tabs.find((tab) => tab.pathname === location.pathname);
  if (!current || current.dataset.pane === screen.dataset.pane) return;
  for (const tab of tabs) tab.setAttribute("aria-current", tab === current ? "page" : "false");
  screen.dataset.pane = current.dataset.pane;
  refresh();
}

for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // a new browser tab or window
    event.preventDefault();
    if (tab.pathname !== location.pathname) goTo(tab.href);
    showPaneOfAddress();
  });
}

if (tabs.length) {
  addEventListener("popstate", showPaneOfAddress);
  // A window that grows wide shows the panes that were out of sight. sheet.css has the same query.
  matchMedia("(min-width: 48em) and (min-height: 30em)").addEventListener("change", refresh);
}
