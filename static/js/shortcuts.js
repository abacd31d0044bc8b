// Ctrl (or ⌘) and a key presses the button that names it.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || event.repeat) return;
  if (event.target.closest("input, textarea, select, dialog")) return;
  const buttons = [...document.querySelectorAll("[data-shortcut]")];
  const button = buttons.find(({ dataset }) => dataset.shortcut === event.key.toLowerCase());
  if (!button) return;
  event.preventDefault();
  button.click();
});

// The server can answer between the two halves of a double tap, and the button then names the
// next round. So the second half is dropped here, before htmx's listener on the button gets it.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("[data-once]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
