// A second press within half a second is the same press, also if it lands on something that has
// appeared under the finger. Only a button that is `data-paid-each-time` counts both.
// This goes by time, since iOS does not count clicks.

// A classic script, so the block keeps its names to itself.
{
  const WITHIN_MS = 500;
  const WITHIN_PX = 32; // how far a finger strays between the two halves of a double tap
  // Whatever a click can remove, so that something else is then under the finger.
  const PRESSABLE = "a, button, .notice-area p";
  const STORED = "last-press"; // in sessionStorage, since the second press may land on the next page

  let last = JSON.parse(sessionStorage.getItem(STORED));
  let lastControl = null;

  // An update may turn one element into another button.
  const meaningOf = (control) => `${control.getAttribute("formaction")} ${control.value}`;

  function isSecondHalf(press, control) {
    if (!last || Math.abs(press.time - last.time) >= WITHIN_MS) return false;
    if (control?.matches("[data-paid-each-time]") && press.meaning === last.meaning) return false;
    if (control && control === lastControl) return true;
    if (!press.byPointer || !last.byPointer) return false;
    const isNear = Math.hypot(press.x - last.x, press.y - last.y) <= WITHIN_PX;
    // If the first control is still there, the finger has moved on to its neighbour.
    return isNear && !lastControl?.contains(document.elementFromPoint(last.x, last.y));
  }

  function remember(press, control) {
    [last, lastControl] = [press, control];
    sessionStorage.setItem(STORED, JSON.stringify(press));
  }

  addEventListener(
    "click",
    (event) => {
      const control = event.target.matches("dialog") ? event.target : event.target.closest(PRESSABLE);
      const press = {
        // When the finger lifted, which on a busy page is well before the event is handled.
        time: Date.now() - (performance.now() - event.timeStamp),
        x: event.clientX,
        y: event.clientY,
        byPointer: event.detail > 0,
        meaning: control && meaningOf(control),
      };
      if (isSecondHalf(press, control)) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        remember(control && press, control);
      }
    },
    { capture: true }, // ahead of every other listener
  );

  addEventListener("keydown", (event) => {
    if (event.key === "Escape") remember(null, null);
    if (event.key === "Enter" && event.repeat && !event.target.matches("textarea")) event.preventDefault();
  });

  // Whoever has typed or gone back in between means the next press.
  addEventListener("input", () => remember(null, null));
  addEventListener("popstate", () => remember(null, null));
}
