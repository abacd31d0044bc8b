// The browser's Back button closes an open dialog, since a dialog adds an entry to the history.
//
// A dialog that is closed in another way leaves its entry to be used again. Removing it would take
// `history.back()`, which is asynchronous and can cancel whatever the user does next.

let onDialogEntry = Boolean(history.state?.dialog);

export function addHistoryEntry() {
  if (!onDialogEntry) history.pushState({ dialog: true }, "");
  onDialogEntry = true;
}

export function goTo(url) {
  if (onDialogEntry) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  onDialogEntry = false;
}

addEventListener("popstate", ({ state }) => {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.close();
  else if (onDialogEntry && !state?.dialog) history.back(); // past the unused entry
  onDialogEntry = Boolean(state?.dialog);
});
