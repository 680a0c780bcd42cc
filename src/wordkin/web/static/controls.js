// Buttons that type letters, buttons that print, and one-key shortcuts.

addEventListener("click", ({ target }) => {
  if (target.closest("[data-prints]")) print();
  const keys = target.matches("button") && target.closest("[data-types-into]");
  if (!keys) return;
  const field = document.getElementById(keys.dataset.typesInto);
  field.setRangeText(target.textContent, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

// A press on a letter leaves the focus in its field, so that a tablet's keyboard stays open.
addEventListener("mousedown", (event) => {
  if (event.target.matches("[data-types-into] button")) event.preventDefault();
});

// Shortcuts work only while the focus is in their part of the page, and not in a field there.
addEventListener("keydown", (event) => {
  const scope = event.target.closest("[data-shortcuts]");
  if (!scope || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea")) {
    if (event.key === "Escape") scope.focus();
    return;
  }
  const control = scope.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
  if (!control) return;
  event.preventDefault();
  control.focus();
  control.click();
});
