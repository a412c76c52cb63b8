// What every page has: its elements, its events, requests, a little storage, its language, and
// the two messages.

const TIME_TO_READ_MS = 4000;
let problemShownAt = 0;

/** @type {(selector: string, within?: ParentNode) => HTMLElement | null} */
export const find = (selector, within = document) => within.querySelector(selector);

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const findAll = (selector, within = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector)),
];

/** @type {(selector: string, within?: ParentNode) => HTMLInputElement[]} */
export const findFields = (selector, within) =>
  /** @type {HTMLInputElement[]} */ (findAll(selector, within));

/** An element that the templates always draw. @param {string} selector */
export const the = (selector) => /** @type {HTMLElement} */ (find(selector));

/** The control that an event happened in. @type {(event: Event, selector: string) => HTMLInputElement | null} */
export const controlOf = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @type {<Name extends keyof DocumentEventMap>(name: Name, listener: (event: DocumentEventMap[Name]) => unknown, capture?: boolean) => void} */
export const on = (name, listener, capture) => document.addEventListener(name, listener, capture);

/** @type {<Name extends keyof DocumentEventMap>(name: Name, detail: DocumentEventMap[Name] extends CustomEvent<infer Detail> ? Detail : never) => void} */
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

/** @type {(name: string, isOn: boolean) => void} */
export const flag = (name, isOn) => document.documentElement.toggleAttribute(`data-${name}`, isOn);

/** @type {(ms: number) => Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Reads a value, or given one, stores it. Browsers may refuse storage, and the app works without.
 * @type {(kind: "localStorage" | "sessionStorage", key: string, value?: unknown) => any}
 */
export function stored(kind, key, value) {
  try {
    if (value !== undefined) return window[kind].setItem(key, JSON.stringify(value));
    return JSON.parse(window[kind].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Asks for the regions that are not `shown`.
 * Null if the network failed or took too long. Any other fault is ours, and is thrown.
 * @type {(url: string, options: RequestInit, shown: string[], patienceMs: number) => Promise<{reply: Response, html: string} | null>}
 */
export async function exchange(url, options, shown, patienceMs) {
  const waiting = new AbortController();
  const headers = { "HX-Request": "true", Shown: shown.join(" ") };
  const answer = fetch(new Request(url, { ...options, headers, signal: waiting.signal }));
  const timer = setTimeout(() => waiting.abort(), patienceMs);
  const reply = await answer.catch(() => null);
  const html = await reply?.text().catch(() => null); // a reply cut short is no answer either
  clearTimeout(timer);
  return reply && typeof html === "string" ? { reply, html } : null;
}

/** Has the server send a region again, once a script has changed it. @param {Element} element */
export const redrawLater = (element) =>
  element.closest("[data-drawn]")?.setAttribute("data-drawn", "");

/** As `requestSubmit` does from iOS 16, for a form that htmx sends. @param {HTMLInputElement} submitter */
export function submitWith(submitter) {
  const details = { submitter, bubbles: true, cancelable: true };
  submitter.form?.dispatchEvent(new SubmitEvent("submit", details));
}

const page = /** @type {Document | undefined} */ (globalThis.document); // unit tests have none
/** The server sends the scripts' own sentences. @type {Record<string, string>} */
const WORDS = JSON.parse(page?.getElementById("words")?.textContent ?? "{}");
export const [THOUSANDS, POINT] = page?.documentElement.dataset.marks ?? ",.";

/** @type {(english: string, values?: Record<string, unknown>) => string} */
export const say = (english, values = {}) =>
  (WORDS[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** A number that is written as in English, with the reader's marks. @param {string} english */
export const numeral = (english) =>
  english.replace(/[,.]/g, (mark) => (mark === "," ? THOUSANDS : POINT));

/** @param {number} number */
export const figure = (number) => numeral(number.toLocaleString("en"));

/** @param {string} message */
export function showProblem(message) {
  the("#problem").textContent = message;
  problemShownAt = performance.now();
  the("#problem").scrollIntoView({ block: "nearest" });
}

/** @param {string} trouble empty once there is none */
export function showConnection(trouble) {
  the("#connection").textContent = trouble;
  flag("offline", Boolean(trouble));
}

/** A problem goes with the next success. One that came up on the way stays long enough to read. */
export function startMessages() {
  let sentAt = 0;
  const ownUp = () => showProblem(say("This page has hit a fault of its own. Reload it to go on."));
  addEventListener("error", ({ filename }) => filename?.includes("/assets/") && ownUp());
  addEventListener("unhandledrejection", ownUp);
  on("refused", ({ detail }) => showProblem(detail.message));
  on("sent", () => {
    sentAt = performance.now();
  });
  on("answered", async ({ detail }) => {
    const shownAt = problemShownAt;
    if (!detail.accepted) return;
    if (shownAt >= sentAt) await pause(TIME_TO_READ_MS);
    if (shownAt === problemShownAt) the("#problem").textContent = "";
  });
  if (the("#problem").textContent) the("#problem").scrollIntoView({ block: "nearest" });
}
