// Starts what every page needs, and on a table's screen, what keeps it live.

import { sendForms } from "./sync/outbox.js";
import { Screen } from "./sync/screen.js";
import { followStream } from "./sync/stream.js";
import { startFeedback } from "./ui/feedback.js";
import { startKeys } from "./ui/keys.js";
import { startMoments } from "./ui/moments.js";
import { startNarration } from "./ui/narration.js";
import { startPads } from "./ui/pads.js";
import {
  controlOf,
  emit,
  find,
  findAll,
  flag,
  on,
  say,
  showConnection,
  startMessages,
} from "./ui/page.js";
import { startHolds } from "./ui/peek.js";
import { guardTaps } from "./ui/taps.js";
import { keepTextSize } from "./ui/text-size.js";

/** A verdict is never shown beside cards that it was not given for. @param {HTMLElement} form */
function keepChecking(form) {
  let retry = 0;
  const askAgain = () => {
    showConnection(say("No connection, so these are not checked yet. Trying again…"));
    retry = setTimeout(() => form.dispatchEvent(new Event("input", { bubbles: true })), 1500);
  };
  on("input", () => {
    clearTimeout(retry);
    flag("unchecked", true);
  });
  on("htmx:error", askAgain);
  on("htmx:response:error", askAgain);
  on("htmx:after:swap", ({ detail }) => {
    if (detail.ctx.response?.status !== 200) return;
    showConnection("");
    flag("unchecked", false);
  });
}

/** Reloading keeps what the checker or the shelf was asked, and never sends a form again. */
function keepAddress() {
  on("htmx:after:swap", ({ detail: { ctx } }) => {
    if (ctx.request?.method !== "GET" || ctx.swap === "none") return;
    history.replaceState(null, "", ctx.request.action);
  });
  if ("posted" in document.body.dataset && document.referrer) {
    history.replaceState(null, "", document.referrer);
  }
}

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
document.cookie = `zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;
flag("js", true);
keepTextSize();
startMessages();
guardTaps();
startKeys();
keepAddress();
on("click", (event) => controlOf(event, "[data-print]") && print());
on("focusin", (event) => controlOf(event, "[data-finds]") && import("./finding.js"));

// A form that needs no tap, such as that of a scanned link, which changes nothing by being opened.
const sendForegone = () =>
  /** @type {HTMLFormElement | null} */ (find("[data-foregone]"))?.submit();
sendForegone();
on("answered", sendForegone);

const checker = find("#checker");
if (checker) keepChecking(checker);

const live = find("#screen[data-path]");
if (live) {
  const screen = new Screen(live);
  startPads(screen);
  startHolds();
  startNarration();
  startFeedback();
  startMoments();
  sendForms(screen);
  if (live.dataset.stream) followStream(screen);
  else emit("server-time", Date.now()); // this phone is the server
  const closeMenu = () => {
    for (const each of findAll("#menu, #menu details")) each.removeAttribute("open");
  };
  on("sent", closeMenu);
  on("keydown", ({ key }) => key === "Escape" && closeMenu());
  addEventListener("pagehide", closeMenu);
}
