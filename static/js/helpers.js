// Small conveniences. The pages work without them.

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) print();
  if (!target.matches("[data-copied]")) return;
  target.previousElementSibling.select();
  // `navigator.clipboard` is missing on plain HTTP.
  if (document.execCommand("copy")) target.textContent = target.dataset.copied;
});

// A suggested item brings its load along, unless the player has typed one.
document.addEventListener("input", ({ target }) => {
  if (target.list?.id !== "familiar-items") return;
  const { load } = target.form.elements;
  if (load.value && load.value !== load.dataset.suggested) return;
  const chosen = [...target.list.options].find(({ value }) => value === target.value);
  load.value = load.dataset.suggested = chosen?.dataset.load ?? "";
});
