// Keeps the screen on while a sheet or a board is in a fight. Browsers offer this only on HTTPS
// and on localhost.

const commandForms = document.getElementById("command-forms"); // they name the round of a fight

let lock = null;
let settled = Promise.resolve();

async function followFight() {
  const isWanted = !document.hidden && commandForms.querySelector("[name=round]") !== null;
  const isHeld = lock !== null && !lock.released; // the browser lets go when the page is hidden
  if (isWanted && !isHeld) lock = await navigator.wakeLock.request("screen");
  else if (isHeld && !isWanted) await lock.release();
}

// One at a time, since a fight may end while the browser is still answering. It may refuse, as on
// a low battery, and is then asked again at the next occasion.
function check() {
  settled = settled.then(followFight).catch(() => {});
}

if (commandForms && navigator.wakeLock) {
  new MutationObserver(check).observe(commandForms, { childList: true, subtree: true });
  document.addEventListener("visibilitychange", check);
  document.addEventListener("click", check); // Safari may refuse until the page has been touched
  check();
}
