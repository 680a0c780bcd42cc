// Keeps a page up to date without leaving it: it fetches the page anew, and swaps in the parts
// marked data-part. So the server draws everything, and every state has an address.

const announcer = document.querySelector("#announcer");
const POLL_MILLISECONDS = 500;
let latest;

/** Gives the response, or nothing if there was none. A page at another address is not shown. */
async function show(address) {
  latest?.abort();
  latest = new AbortController();
  try {
    const response = await fetch(address, { signal: latest.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.redirected) swapIn(page);
    return response;
  } catch (error) {
    if (error.name === "AbortError") return;
    announce("wordkin is not answering. Is it still running?", true);
  }
}

function swapIn(page) {
  const focused = document.activeElement.id;
  for (const part of document.querySelectorAll("[data-part]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) part.replaceWith(fresh);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
  document.title = page.title;
  announce(document.querySelector("h1").textContent);
}

function announce(message, isProblem = false) {
  if (announcer.textContent !== message) announcer.textContent = message;
  announcer.classList.toggle("problem", isProblem);
}

// A form names the event at which to show what it would open.
async function followForm({ type, target: { form } }) {
  if (form?.dataset.live !== type) return;
  const address = new URL(form.action);
  address.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  if (!(await show(address))) return;
  // One step in the history for each search, and not for each letter.
  const isSameView = location.pathname === address.pathname && !location.search.includes("letter=");
  history[isSameView ? "replaceState" : "pushState"](null, "", address);
  shown = view();
}

async function followJob() {
  while (document.querySelector("[data-unfinished]")) {
    await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
    const response = await show(location.href);
    if (response?.redirected) return location.replace(response.url);
  }
}

const view = () => location.pathname + location.search;
let shown = view();
addEventListener("popstate", () => view() === shown || location.reload());
addEventListener("input", followForm);
addEventListener("change", followForm);
followJob();
