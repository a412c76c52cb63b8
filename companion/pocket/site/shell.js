// The page that stays: it installs the app, owns the worker that runs Python, and frames the screens.
import {
  download,
  isInstalled,
  isUpdateWaiting,
  needsNoSignal,
  SITE,
  takeWaitingBuild,
} from "./builds.js";
import { save, saveDownloadsOf } from "./saving.js";
import { storedFile } from "./storage.js";
import { choose, language, say } from "./words.js";

const APP = `${SITE}app/`;
const RELOADED = `${SITE} reloaded`;
const PATIENCE_MS = 120_000;
// Only Apple's browsers have `standalone`, and of those only iPhones and iPads have a touch screen.
const IS_IN_AN_APPLE_TAB =
  Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;

const the = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const frame = /** @type {Window} */ (/** @type {HTMLIFrameElement} */ (the("app")).contentWindow);
/** @type {Worker | undefined} */
let python;
/** What the app cannot see for itself, which goes with each request. */
const facts = new Map([["pocket-version", document.documentElement.dataset.version]]);

/** @type {(fact: string, holds: boolean | Promise<boolean>) => Promise<unknown>} */
const note = async (fact, holds) => ((await holds) ? facts.set(fact, "yes") : facts.delete(fact));

/** @type {(sentence: string, share?: number) => void} */
function showProgress(sentence, share) {
  Object.assign(the("status"), { textContent: sentence, className: "" });
  the("progress").hidden = false;
  if (share) the("progress").setAttribute("value", String(share));
}

/** @type {(sentence: string, button?: string) => void} */
function stop(sentence, button = say("Try again")) {
  python?.terminate();
  Object.assign(the("status"), { textContent: sentence, className: "" });
  Object.assign(the("again"), { textContent: button, hidden: !button });
  [the("cover").hidden, the("progress").hidden] = [false, true];
}

/** A later build may mend it, and the data must not be trapped meanwhile. @param {string} cause */
async function fail(cause) {
  stop(say("Table Companion cannot run in this browser: {cause}", { cause }));
  const database = await storedFile("companion.db");
  the("rescue").hidden = !database.size;
  the("rescue").onclick = (event) => {
    event.preventDefault();
    save(new File([database], "companion.db"));
  };
  await download(() => {}).catch(() => {});
  if (await takeWaitingBuild()) location.reload();
}

/** The Home Screen has its own storage and cache, so a table that is begun in the tab stays here. */
function offerHomeScreen() {
  stop(
    say(
      "First add this to your Home Screen: tap Share, then Add to Home Screen. Open it from there once, while you have a signal. In a tab, Safari clears your scores after a week unused.",
    ),
    say("Use it in this tab anyway"),
  );
  the("again").className = "plain";
  the("again").onclick = () => {
    Object.assign(the("again"), { textContent: "", hidden: true, className: "" });
    the("again").onclick = () => location.reload();
    install();
  };
}

async function install() {
  const sentence = say("Downloading the app…");
  showProgress(sentence);
  try {
    await download((share) => showProgress(sentence, share));
    await takeWaitingBuild();
  } catch (error) {
    const isFull = error instanceof Error && error.name === "QuotaExceededError";
    const cause = isFull ? say("This phone’s storage is full.") : say("Check the connection.");
    return stop(say("The app could not be downloaded. {cause}", { cause }));
  }
  await reloadFromTheCache();
}

/** After the first visit, or a forced reload, which passes the service worker by. */
async function reloadFromTheCache() {
  await navigator.serviceWorker.register(`${SITE}service-worker.js`);
  await navigator.serviceWorker.ready;
  if (sessionStorage[RELOADED]) return stop(say("This browser will not run the app offline."));
  sessionStorage[RELOADED] = true;
  location.reload();
}

/** A reload keeps the very page. A new start opens the table that it belonged to. */
function keepPlace() {
  const { href } = frame.location;
  if (!href.startsWith(APP)) return;
  document.title = frame.document.title;
  sessionStorage[SITE] = href;
  localStorage[SITE] = APP + (/^t\/\w+/.exec(href.slice(APP.length)) ?? "");
}

function show() {
  the("app").addEventListener("load", () => {
    the("cover").hidden = !the("again").textContent;
    frame.focus();
    saveDownloadsOf(frame);
    // The app would keep this choice in a cookie, which it cannot have here.
    frame.addEventListener("submit", ({ submitter }) => {
      if (submitter?.matches("[name=language]")) choose(submitter.lang);
    });
    keepPlace();
  });
  addEventListener("pagehide", keepPlace);
  const to = new URLSearchParams(location.search).get("to"); // a link that was opened in a new tab
  const pointedAt = to === null ? "" : new URL(APP + to).href;
  history.replaceState(null, "", SITE);
  frame.location.replace(
    pointedAt.startsWith(APP) ? pointedAt : (sessionStorage[SITE] ?? localStorage[SITE] ?? APP),
  );
  download(() => {})
    .catch(() => {}) // with no signal, there will be another time
    .then(() => note("pocket-update", isUpdateWaiting()));
}

/** The latest tab has the data. storage.js refuses the writes of any that missed this. */
function takeOver() {
  const tabs = new BroadcastChannel(SITE);
  tabs.postMessage("taken");
  tabs.onmessage = giveWay;
}

const giveWay = () => stop(say("Table Companion is open in another tab."), say("Use it here"));

function run() {
  showProgress(say("Opening…"));
  sessionStorage.removeItem(RELOADED);
  takeOver();
  const worker = new Worker(new URL("worker.js", import.meta.url), {
    type: "module",
    name: String(navigator.maxTouchPoints),
  });
  python = worker;
  const timer = setTimeout(fail, PATIENCE_MS, say("it took too long to start."));
  worker.onerror = ({ message }) => fail(message ?? say("Python did not load."));
  worker.onmessage = async (/** @type {MessageEvent<import("./messages.js").News>} */ { data }) => {
    clearTimeout(timer);
    if (data.kind === "failed") return fail(data.cause);
    if (data.kind === "displaced") return giveWay();
    if (!data.isPlaying && (await takeWaitingBuild())) return location.reload();
    show();
  };

  note("storage-kept", navigator.storage?.persist());
  note("pocket-in-tab", IS_IN_AN_APPLE_TAB);
  note("pocket-ready", !IS_IN_AN_APPLE_TAB && needsNoSignal());
  note("pocket-update", isUpdateWaiting());
  facts.set("cookie", `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`);
  navigator.serviceWorker.onmessage = ({ data, ports }) => {
    const headers = {
      ...data.headers,
      ...Object.fromEntries(facts),
      "accept-language": language(),
    };
    worker.postMessage({ ...data, headers }, [...ports]);
  };
}

async function start() {
  the("rescue").textContent = say("Save a copy of your data");
  the("licences").textContent = say("Licences");
  the("progress").setAttribute("aria-label", say("Progress"));
  the("again").onclick = () => location.reload();
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  if (!isSecureContext) return stop(say("The pocket edition needs an https address."), "");
  const needs = [
    navigator.serviceWorker,
    navigator.locks,
    self.WebAssembly,
    self.DecompressionStream,
  ];
  if (!needs.every(Boolean)) {
    return stop(
      say("This browser is too old for the pocket edition, or is in a private mode."),
      "",
    );
  }
  if (!(await isInstalled())) await (IS_IN_AN_APPLE_TAB ? offerHomeScreen() : install());
  else if (navigator.serviceWorker.controller) run();
  else await reloadFromTheCache();
}

start().catch((error) =>
  stop(say("Table Companion cannot run in this browser: {cause}", { cause: error.message })),
);
