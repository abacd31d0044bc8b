document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copied]")) return;
  target.previousElementSibling.select();
  // `navigator.clipboard` is missing on plain HTTP.
  if (document.execCommand("copy")) target.textContent = target.dataset.copied;
});
