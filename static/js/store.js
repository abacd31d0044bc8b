// The presses that wait for an answer. They are kept in localStorage, so they outlast a reload,
// and all of a user's tabs share them.
//
// A press has:
//   url, values  the request. `values.key` is its idempotency key.
//   place        its place in the order
//   label        what was pressed
//   whose        the character that it is for, if it is for one
//   screen       the screen that it was pressed on, and `heading` is its title
//   unsent       true until the first attempt to send it. After that, its values must not change.
//   endsRound    true for the GM's End round
//   isPartyWide  true for what the GM does to the party or its fight, such as End round or Down
//   isUndo       true for an Undo. If it is for a waiting press, `takesBack` is that press's key.
//   needs        the key of a press without which this one must not be sent
//   undoBefore   what Undo named just before the press was first sent
// One that the first release left waiting has only `url`, `values`, `place` and `label`.

// One stored item for each press, so that two tabs cannot overwrite each other's.
const prefix = `tap:${document.body.dataset.user}:`;

export const keyOf = (press) => press.values.key;

// Oldest first.
export function waitingPresses() {
  return Object.keys(localStorage)
    .filter((name) => name.startsWith(prefix))
    .map((name) => JSON.parse(localStorage.getItem(name)))
    .sort((one, other) => one.place - other.place);
}

export const isWaiting = (key) => localStorage.getItem(prefix + key) !== null;

export function save(press) {
  press.place ??= (waitingPresses().at(-1)?.place ?? 0) + 1;
  localStorage.setItem(prefix + keyOf(press), JSON.stringify(press));
  announce();
}

export function remove(press) {
  localStorage.removeItem(prefix + keyOf(press));
  announce();
}

// Removes the presses that need this one, and gives them.
export function removeDependants(press) {
  const dependants = waitingPresses().filter(({ needs }) => needs === keyOf(press));
  for (const each of dependants) {
    removeDependants(each);
    remove(each);
  }
  return dependants;
}

// `crypto.randomUUID` is missing on plain HTTP, which is what the table's Wi-Fi gives.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function announce() {
  document.dispatchEvent(new Event("presses-changed"));
}

addEventListener("storage", announce); // from another tab
