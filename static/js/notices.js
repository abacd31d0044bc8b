// Messages that belong to no field. They stay until the next touch.

const notices = document.getElementById("notices");

// An open dialog covers the page, and so takes new messages itself.
new MutationObserver(() => {
  const place = document.querySelector("dialog[open] > header");
  for (const paragraph of place ? [...notices.children] : []) {
    paragraph.classList.add("errorlist", "notice");
    paragraph.setAttribute("role", "alert");
    place.append(paragraph);
    paragraph.scrollIntoView({ block: "nearest" });
  }
}).observe(notices, { childList: true });

export function notify(textContent, className = "error") {
  notices.append(Object.assign(document.createElement("p"), { className, textContent }));
}

// One of the translated texts in `templates/notices.html`.
export function words(name, control = "") {
  const text = document.querySelector(".notice-area").getAttribute(`data-${name}`);
  return text.replace("{control}", () => control);
}

// A control's name, without the hint under it.
export function labelOf(control) {
  const copy = control.cloneNode(true);
  for (const hint of copy.querySelectorAll("small, .chance")) hint.remove();
  return copy.textContent.trim().replace(/\s+/g, " ") || control.getAttribute("aria-label");
}

export function clearNotices(selector = "*") {
  for (const paragraph of document.querySelectorAll("#notices > *, dialog .notice")) {
    if (paragraph.matches(selector)) paragraph.remove();
  }
}

document.addEventListener("click", () => clearNotices(), { capture: true });
document.addEventListener("contact-returned", () => clearNotices(".no-contact"));
