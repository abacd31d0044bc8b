// Messages that belong to no field. They stay until the next touch.

const notices = document.getElementById("notices");

export function showNotices(paragraphs) {
  // An open dialog covers the page, and so takes the message itself.
  const dialog = document.querySelector("dialog[open] .opened");
  for (const paragraph of paragraphs) {
    // Five late taps must not bury the sheet. Refusals all stay.
    if (paragraph.matches(".info")) notices.querySelector(".info")?.remove();
    if (dialog) Object.assign(paragraph, { className: "errorlist notice", role: "alert" });
    (dialog ?? notices).append(paragraph);
    if (dialog) paragraph.scrollIntoView({ block: "nearest" });
  }
}

export function notify(textContent) {
  showNotices([Object.assign(document.createElement("p"), { className: "error", textContent })]);
}

export function clearNotices() {
  notices.replaceChildren();
  for (const paragraph of document.querySelectorAll("dialog .notice")) paragraph.remove();
}

document.addEventListener("click", clearNotices, { capture: true });
