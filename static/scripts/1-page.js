// What the other scripts share. They are served as one file, in the order of their names.
const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (name, listener, options) => document.addEventListener(name, listener, options);
const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Browsers may refuse storage, and the app must work without it.
function stored(kind, key, value) {
  try {
    if (value === undefined) return JSON.parse(window[kind].getItem(key));
    window[kind].setItem(key, JSON.stringify(value));
  } catch {}
}

function showConnection(trouble) {
  $("#connection").textContent = trouble;
  document.documentElement.classList.toggle("offline", Boolean(trouble));
}

document.documentElement.classList.add("js");
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

on("refused", ({ detail }) => {
  $("#problem").textContent = detail.message;
  $("#problem").shownAt = Date.now();
});

// A message outlasts a burst of taps, so that a refusal among them is seen.
for (const name of ["pointerdown", "keydown"]) {
  on(name, () => {
    if (!(Date.now() - $("#problem").shownAt < 1500)) $("#problem").textContent = "";
  });
}

// Once a later entry has gone through, it stays just long enough to be read.
on("answered", async ({ detail: { accepted } }) => {
  const { shownAt } = $("#problem");
  if (!accepted || !shownAt) return;
  await pause(shownAt + 4000 - Date.now());
  if ($("#problem").shownAt === shownAt) $("#problem").textContent = "";
});

on("click", ({ target }) => target.closest("[data-print]") && print());

// Reloading the checker or the shelf keeps what was entered.
on("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.request?.method === "GET" && ctx.swap !== "none") history.replaceState(null, "", ctx.request.action);
});

// A page that answered a form cannot be fetched again, so Back and reload lead to the form's page.
if ("posted" in document.body.dataset && document.referrer) history.replaceState(null, "", document.referrer);
