// Holding a button: to see a secret, or to open a covered phone.
import {
  controlOf,
  find,
  findAll,
  findFields,
  flag,
  on,
  showProblem,
  submitWith,
  the,
} from "./page.js";
import { commitPress, liesOnLastTap } from "./taps.js";

const A_LOOK_MS = 500; // anything shorter is a brush
const OPENING_MS = 700; // as in mafia.css
const READING_MS = 8000;

/** @type {{button: HTMLInputElement, since: number, isSpoken: boolean} | null} */
let held = null;
let timer = 0;
/** What was last looked at: a night pick, with any warning about it, or a role's code. @type {Element | undefined} */
let checked;

const pick = () => findFields("#pad [name=target]:checked")[0];
const toCheck = () => pick() ?? findAll("[data-peek][data-code]")[0];

/** @param {HTMLInputElement} button */
function send(button) {
  commitPress();
  submitWith(button);
}

/** @type {(button: HTMLInputElement, isSpoken?: boolean) => void} */
function hold(button, isSpoken = false) {
  if (held?.isSpoken) letGo();
  if (held) return;
  held = { button, since: Date.now(), isSpoken };
  if (button.matches("[data-hold]")) {
    flag("opening", true);
    timer = setTimeout(() => send(button), OPENING_MS);
    return;
  }
  checked = toCheck();
  showWarning();
  if (!isSpoken) return flag("peeking", true);
  const lines = findAll("#secret > :not([hidden])").map((line) => line.textContent);
  the("#announcer").textContent = lines.join(" ").replace(/\s+/g, " ");
  timer = setTimeout(letGo, READING_MS);
}

function showWarning() {
  for (const line of findAll("[data-about-pick]")) {
    line.hidden = line.dataset.aboutPick !== pick()?.value;
  }
}

function letGo() {
  if (!held) return;
  const { button, since, isSpoken } = held;
  held = null;
  clearTimeout(timer);
  flag("peeking", false);
  flag("opening", false);
  if (isSpoken) the("#announcer").textContent = "";
  // During the deal, letting go also says "I have seen it".
  const wasBrushed = button.matches("[data-last-look]") && Date.now() - since < A_LOOK_MS;
  if (button.matches("[data-peek][name]") && button.isConnected && !wasBrushed) send(button);
}

/** @type {(then: (button: HTMLInputElement) => void) => (event: Event) => void} */
const onHoldButton = (then) => (event) => {
  const button = controlOf(event, "[data-peek], [data-hold]");
  if (!button || (event instanceof KeyboardEvent && ![" ", "Enter"].includes(event.key))) return;
  if (event instanceof KeyboardEvent) event.preventDefault();
  if (!(event instanceof KeyboardEvent && event.repeat)) then(button);
};

export function startHolds() {
  on("pointerdown", onHoldButton(hold));
  on("keydown", onHoldButton(hold));
  on("keyup", onHoldButton(letGo));
  const lift = () => held?.isSpoken || letGo();
  on("pointerup", lift);
  on("pointercancel", lift);
  on("visibilitychange", letGo);
  addEventListener("blur", letGo);
  on("contextmenu", (event) => held && event.preventDefault());

  on("click", (event) => controlOf(event, "[data-peek], [data-hold]") && event.preventDefault());
  // A screen reader cannot hold a button, so it has its own, which shows nothing on the screen.
  on("click", (event) => {
    const [button] = findFields("[data-peek]");
    if (controlOf(event, "[data-read-out]")) hold(button, true);
  });

  // A passed phone's pick is final, and a code that is passed over does not come again.
  on("click", (event) => {
    const why = controlOf(event, "[data-after-peek]")?.dataset.afterPeek;
    if (!why || !toCheck() || checked === toCheck()) return;
    event.preventDefault();
    showProblem(why);
  });

  on("painted", () => {
    // A new phase, deal or holder of the phone brings a new button, which must be pressed afresh.
    if (held && !held.button.isConnected) letGo();
    flag("left-behind", false);
    if (held) showWarning();
  });
  // A long list of names reaches up to where the covered screen's button usually is.
  on("idle", () => {
    const opener = find("[data-hold]");
    flag("opener-aside", false);
    flag("opener-aside", Boolean(opener && liesOnLastTap(opener)));
  });
  // Back could bring up a page as it was before the phone changed hands.
  addEventListener("pagehide", () => flag("left-behind", Boolean(find("#secret"))));
}
