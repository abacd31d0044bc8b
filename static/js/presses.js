// Every change from a sheet or a board becomes a press in the queue: a button of the `taps` form,
// or a form in the dialog. `characters/templating/controls.py` gives the buttons their attributes.

import { serverTime } from "./clock.js";
import { dialogOpener } from "./dialogs.js";
import { labelOf, notify, words } from "./notices.js";
import { formOf, holdOpen } from "./panel.js";
import { NEWEST, pendingPresses, standingPresses } from "./pending.js";
import { enqueue } from "./queue.js";
import { screen } from "./screen.js";
import { keyOf, newKey, remove, waitingPresses } from "./store.js";

function pressButton(form, button) {
  const press = describe(form, button, labelOf(button));
  if (button.id === "undo") return pressUndo(press);
  if (button.matches("[data-command]") && repeatsNewest(press, button)) {
    notify(words("already-waits", press.label), "info while-waiting");
  } else {
    enqueue(inItsRound(press));
  }
  button.closest("dialog")?.close();
}

// A command names what it acts on, so pressing it again while it waits is only impatience.
function repeatsNewest(press, { name }) {
  const newest = pendingPresses().at(-1);
  if (newest?.url !== press.url || newest.values[name] !== press.values[name]) return false;
  return !(Number(newest.values.round) < Number(press.values.round)); // unless the round has moved on
}

// Behind the GM's End round, the screen still shows the round that is to be ended.
function inItsRound(press) {
  const ending = standingPresses().findLast(({ endsRound }) => endsRound)?.values;
  if (ending && press.values.round) {
    const next = Number(ending.round) + Number(ending.count ?? 1);
    press.values.round = String(Math.max(next, Number(press.values.round)) || press.values.round);
  }
  return press;
}

function pressUndo(undo) {
  const target = standingPresses().at(-1);
  if (target?.unsent) {
    remove(target);
    if (!waitingPresses().length) notify(words("taken-back", target.label), "info no-contact");
    return;
  }
  // If what it follows is refused, "the newest" would be some other change than the one meant.
  const follows = Object.values(undo.values).includes(NEWEST) && (target ?? pendingPresses().at(-1));
  enqueue({ ...undo, isUndo: true, takesBack: target && keyOf(target), needs: follows && keyOf(follows) });
}

function submitForm(form, button) {
  const title = form.closest("dialog").querySelector("h2").textContent.trim();
  const isMain = !button || button.matches(".main, .danger, [hidden]");
  const press = describe(form, button, isMain ? title : labelOf(button));
  if (waitingPresses().some((each) => formOf(each) === form)) return;
  const isInPanel = form.closest("#panel");
  if (isInPanel) holdOpen(form, press);
  enqueue(press);
  if (isInPanel) return;
  // The page's own form is free for the next press. If this one is refused, the panel shows it.
  form.closest("dialog").close();
  form.reset();
  form.dispatchEvent(new Event("input")); // for its preview
}

function describe(form, button, label) {
  const url = button?.getAttribute("formaction") ?? form.getAttribute("hx-post");
  const endRound = document.querySelector("[data-ends-round]")?.getAttribute("formaction");
  const heading = document.querySelector("h1");
  return {
    url,
    values: { ...valuesOf(form, button), key: newKey(), at: serverTime() },
    label,
    whose: whose(button ?? form),
    screen: screen?.dataset.screen,
    heading: heading && labelOf(heading),
    unsent: true,
    endsRound: url === endRound,
    isPartyWide: Boolean(screen?.matches(".board")) && url.startsWith(location.pathname),
  };
}

function valuesOf(form, button) {
  const data = new FormData(form);
  data.delete("csrfmiddlewaretoken"); // the one of the moment is added on sending
  if (button?.name) data.append(button.name, button.value);
  const valueOf = (name) => (data.getAll(name).length > 1 ? data.getAll(name) : data.get(name));
  return Object.fromEntries([...data.keys()].map((name) => [name, valueOf(name)]));
}

function whose(control) {
  if (screen?.matches(".sheet")) return labelOf(screen.querySelector("h1"));
  const onPage = control.closest("dialog") ? dialogOpener() : control;
  return onPage?.closest("tr [role=group]")?.getAttribute("aria-label") ?? "";
}

document.addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter: button } = event;
    if (form.matches("#taps")) pressButton(form, button);
    else if (form.matches("dialog form[hx-post]")) submitForm(form, button);
    else return;
    // Only now, so that the form is still sent in the plain way if the press could not be stored.
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true }, // ahead of htmx's listener on the form
);
