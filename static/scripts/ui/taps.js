// A tap means what the person saw. Every control on every page passes through here.

import { controlOf, on, say, showProblem, stored } from "./page.js";

const BOUNCE_MS = 500;
const REACTION_MS = 250; // a thumb sets off before its owner sees a slow answer arrive
const ON_ITS_WAY_MS = 400;
const PAGE_LOAD_MS = 8000;
const WOBBLE_PX = 16;

const CONTROLS = "a[href], button, label, summary, select, input, textarea";
const REPEATS_FREELY =
  "[name=key], [data-peek], [data-hold], textarea, input:not([type]), [type=search]";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {Point & {box: Box}} Spot where a thumb landed, and the control that was there */

/** Which taps count. It knows no DOM, and is told the time. */
export class TapRule {
  /** @type {Spot | null} */
  spot = null;
  deadUntil = 0;
  waiting = false;
  #overtakenAt = -Infinity;

  /** @type {(spot: Spot, time: number) => void} */
  took(spot, time) {
    [this.spot, this.deadUntil] = [spot, time + BOUNCE_MS];
  }

  /** After another key, going back to the first is no bounce. */
  forget() {
    this.spot = null;
  }

  /** @param {number} time */
  answered(time) {
    this.waiting = false;
    this.deadUntil = Math.max(this.deadUntil, time + REACTION_MS);
  }

  /** @param {number} time */
  overtaken(time) {
    this.#overtakenAt = time;
  }

  /** @type {(point: Point, time: number) => "counts" | "bounce" | "impatient"} */
  judge({ x, y }, time) {
    if (!this.spot) return "counts";
    const { left, top, right, bottom } = this.spot.box;
    const isInBox = x >= left && x <= right && y >= top && y <= bottom;
    if (!isInBox && Math.hypot(x - this.spot.x, y - this.spot.y) > WOBBLE_PX) return "counts";
    if (time < this.deadUntil) return "bounce";
    return this.waiting ? "impatient" : "counts";
  }

  /** Whether a press began too soon to be meant for the step that now shows. @param {number} time */
  wasOnItsWay(time) {
    return time < this.#overtakenAt + ON_ITS_WAY_MS;
  }
}

const rule = new TapRule();
/** The latest press. @type {Spot & {time: number, counts: boolean}} */
let press = { x: -1, y: -1, box: { left: 0, top: 0, right: 0, bottom: 0 }, time: 0, counts: true };
/** A label clicks its field, which is no second tap. @type {Element | null} */
let labelled = null;
let isPressed = false;

/** An event's own time is the thumb's, however busy the page was. @param {Event} [event] */
const timeOf = (event) => performance.timeOrigin + (event?.timeStamp ?? performance.now());

/** For a key or a hold that turns out to commit something. */
export function commitPress() {
  rule.took(press, timeOf());
  press.counts = false;
}

/** @param {boolean} isWaiting whether anything that was sent is unanswered */
export function awaitAnswer(isWaiting) {
  if (isWaiting) rule.waiting = true;
  else rule.answered(timeOf());
}

/** @param {Element} element */
export function liesOnLastTap(element) {
  const [now, was] = [element.getBoundingClientRect(), rule.spot?.box];
  return Boolean(was && now.top < was.bottom && was.top < now.bottom);
}

/** Keyboards and screen readers press the middle of a control. @param {Event} event */
function begin(event) {
  const box = (controlOf(event, CONTROLS)?.getBoundingClientRect() ?? new DOMRect()).toJSON();
  const isAimed = event instanceof MouseEvent && event.type === "pointerdown";
  const point = isAimed
    ? { x: event.clientX, y: event.clientY }
    : { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  const verdict = rule.judge(point, timeOf(event));
  press = { ...point, box, time: timeOf(event), counts: verdict === "counts" };
  if (verdict === "impatient") {
    showProblem(say("That is still being sent. If it happened twice, tap again once it shows."));
  }
}

/** @param {Event} event */
function cancel(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Covering the phone is safe at any step. @param {HTMLInputElement} control */
const commits = (control) =>
  control.type === "submit" &&
  control.form?.method === "post" &&
  !control.matches(`${REPEATS_FREELY}, [data-covers]`);

/** @param {MouseEvent} event */
function judgeClick(event) {
  const control = controlOf(event, CONTROLS);
  const isFromLabel = control && control === labelled;
  labelled = null;
  if (!control || isFromLabel) return;
  // TalkBack’s clicks say that they are taps, and may come with no press.
  if (!event.detail || !isPressed) begin(event);
  isPressed = false;
  if (!press.counts) return cancel(event);
  if (commits(control) && rule.wasOnItsWay(press.time)) {
    showProblem(say("The table moved on just as you tapped, so that was not entered."));
    cancel(event);
  }
  if (control instanceof HTMLLabelElement) labelled = control.control;
  if (control.matches(REPEATS_FREELY)) rule.forget();
  else rule.took({ ...press, box: control.getBoundingClientRect().toJSON() }, timeOf(event));
}

/** A form that loads a new page is answered by that page. @param {SubmitEvent} event */
function awaitPage({ defaultPrevented, submitter }) {
  if (defaultPrevented) return;
  const showBusy = (/** @type {boolean} */ isBusy) => {
    awaitAnswer(isBusy);
    if (submitter) submitter.ariaBusy = isBusy ? "true" : null;
  };
  showBusy(true);
  setTimeout(() => showBusy(false), PAGE_LOAD_MS);
  addEventListener("pagehide", () => showBusy(false), { once: true });
}

export function guardTaps() {
  on(
    "pointerdown",
    (event) => {
      [labelled, isPressed] = [null, true];
      begin(event);
      if (!press.counts) cancel(event);
    },
    true,
  );
  on("mousedown", (event) => press.counts || cancel(event), true);
  on("click", judgeClick, true);
  on("submit", awaitPage);
  // Typing or scrolling in between shows that the next tap is meant.
  on("beforeinput", () => rule.forget());
  on("pointercancel", () => press.counts && rule.forget());
  on("painted", ({ detail }) => detail.overtaken && rule.overtaken(timeOf()));

  // The second tap of two may land on the next page.
  addEventListener("pagehide", () => stored("sessionStorage", "tap", [rule.spot, rule.deadUntil]));
  const [spot, deadUntil] = stored("sessionStorage", "tap") ?? [];
  if (spot && timeOf() < deadUntil + PAGE_LOAD_MS) {
    Object.assign(rule, { spot, deadUntil });
    rule.answered(timeOf());
  }
}
