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
