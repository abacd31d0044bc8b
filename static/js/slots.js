// A slot holds a form that was opened on demand. Live updates leave it alone.

export function fillSlot(slot, next) {
  const hadFocus = slot.contains(document.activeElement);
  slot.replaceChildren(...next.children);
  if (!slot.firstElementChild) {
    slot.close?.();
    if (hadFocus) document.querySelector(`[aria-controls="${slot.id}"]`)?.focus();
    return;
  }
  document.querySelector(":popover-open")?.hidePopover();
  if (slot.showModal && !slot.open) slot.showModal();
  const field =
    slot.querySelector("[aria-invalid]") ??
    slot.querySelector("input:not([type=hidden]), select, textarea");
  field?.focus();
  if (field?.matches("input:not([aria-invalid])")) field.select();
}

document.addEventListener("click", (event) => {
  const slot = event.target.closest("[data-close]")?.closest(".slot");
  if (!slot) return;
  event.preventDefault();
  fillSlot(slot, document.createElement("div"));
});

// A touch outside closes a panel, unless that would lose what was typed.
const panel = document.getElementById("panel");
panel.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = panel.getBoundingClientRect();
  const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === panel && outside && !panel.querySelector(".form")) panel.close();
});
panel.addEventListener("close", () => panel.open || panel.replaceChildren());
