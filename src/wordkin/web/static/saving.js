// Saves one translation without leaving the page, so that changes to the others are not lost.

async function save(form) {
  const outcome = form.querySelector(".outcome");
  const field = form.elements.translation;
  const sent = field.value;
  try {
    const body = new URLSearchParams(new FormData(form));
    const response = await fetch(form.action, { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    outcome.textContent = page.querySelector("h1").textContent;
    outcome.classList.toggle("problem", !response.ok);
    if (!response.ok) return;
    field.defaultValue = sent;
    field.parentElement.className = "attested";
    form.querySelector(".label").textContent = page.querySelector(".label").textContent;
  } catch {
    outcome.textContent = "Not saved: wordkin is not answering. Is it still running?";
    outcome.classList.add("problem");
  }
}

const fields = [...document.querySelectorAll("[data-saves] textarea")];
for (const [at, field] of fields.entries()) {
  field.form.addEventListener("submit", (event) => {
    event.preventDefault();
    save(field.form);
  });
  field.addEventListener("input", () => {
    field.form.querySelector(".outcome").textContent = "Not saved yet";
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    field.form.requestSubmit();
    fields[at + 1]?.focus();
  });
}

addEventListener("beforeunload", (event) => {
  if (fields.some((field) => field.value !== field.defaultValue)) event.preventDefault();
});
