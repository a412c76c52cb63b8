// What is tapped and not yet sent: dice, cards, typed totals and ticks. Each belongs to one turn.
// Everything else in a form shows what the server last said.

import { currentStep, drafts } from "../sync/screen.js";
import { draw, fieldIn, fieldsOf, offer, totalOf, wordsIn, write } from "./keys.js";
import {
  controlOf,
  find,
  findAll,
  findFields,
  on,
  redrawLater,
  say,
  showProblem,
  stored,
  submitWith,
  the,
} from "./page.js";
import { commitPress } from "./taps.js";

const TYPED = "input:not([type])";
const CHOICES =
  "form[id] :is([type=radio], [type=checkbox], select):not([name=suit], [name=into], [data-kept])";
const SAVED_ON_CHANGE = "[hx-trigger^=change] *";

/** @typedef {{selector: string, value: string, checked: boolean, isEntry: boolean}} Choice */

const currentTurn = () => the("[data-step]").dataset.turnKey;

/** The boxes that an entry is typed in. */
const boxes = () =>
  findFields(`${TYPED}:not([data-draft])`).filter(({ form }) => form?.matches("[data-entry]"));

/** @param {HTMLInputElement} field */
const isTyped = ({ value, defaultValue }) => value !== defaultValue;

/** @param {HTMLElement} field */
function reset(field) {
  if (field instanceof HTMLSelectElement) {
    field.selectedIndex = Math.max(
      [...field.options].findIndex((each) => each.defaultSelected),
      0,
    );
  } else if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) {
    field.checked = field.defaultChecked;
  } else if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    field.value = field.defaultValue;
  }
}

/** Those that differ from what the server drew. @type {(within?: ParentNode) => Choice[]} */
function choicesMade(within) {
  const isMade = (/** @type {HTMLElement} */ field) =>
    field instanceof HTMLSelectElement
      ? field.selectedOptions[0] !== (find("[selected]", field) ?? field.options[0])
      : field.matches(":checked:not([checked]), [type=checkbox][checked]:not(:checked)");
  return findFields(CHOICES, within)
    .filter(isMade)
    .map(({ form, name, value, checked }) => ({
      selector: `[id="${form?.id}"] [name="${name}"]:not([type=hidden])`,
      value,
      checked,
      isEntry: Boolean(form?.matches("[data-entry]")),
    }));
}

/** By value, since a morph can turn one player's button into another's. @param {Choice[]} choices */
function chooseAgain(choices) {
  for (const { selector, value, checked } of choices) {
    for (const field of findFields(selector)) {
      if (field.type === "radio") field.checked = field.value === value;
      else if (field.type === "checkbox" && field.value === value) field.checked = checked;
      else if (find(`[value="${value}"]`, field)) field.value = value;
    }
  }
}

/** The last die of a throw sends it. @param {import("../sync/screen.js").Screen} screen */
function sendFullThrows(screen) {
  function sendIfFull() {
    const isFull = (/** @type {HTMLInputElement} */ { form, dataset }) =>
      form && wordsIn(fieldIn(form, "dice").value).length === Number(dataset.full);
    const form = screen.sending ? null : findFields("[data-full]").find(isFull)?.form;
    if (form) submitWith(fieldsOf(form, "[data-default]")[0]);
    return Boolean(form);
  }
  on("input", (event) => controlOf(event, "[data-draft]") && sendIfFull() && commitPress(), true);
  on("idle", sendIfFull);
}

/** Choices, dice and cards go with their step, and typed numbers with their turn. */
function keepToTheirStep() {
  let before = { turn: currentTurn(), choices: choicesMade() };
  on("painting", () => {
    before = { turn: currentTurn(), choices: choicesMade() };
  });
  on("painted", ({ detail: { stepped, overtaken } }) => {
    findAll(CHOICES).forEach(reset);
    if (!stepped) return chooseAgain(before.choices);
    // After an entry of this phone's own, what has been tapped since is for the next.
    const past = before.turn === currentTurn() || find("[data-filled]") ? [] : boxes();
    const lost = overtaken ? [...drafts(), ...past.filter(isTyped)] : [];
    for (const field of [...lost, ...past.filter((each) => !isTyped(each))]) offer(field, "");
    if (lost.length || before.choices.some((choice) => choice.isEntry)) {
      showProblem(say("The table moved on, so what you had tapped was cleared."));
    }
  });
  // Once it has been answered, a tick that saves itself is no draft.
  on("idle", () => findAll(`:is(${CHOICES}):is(${SAVED_ON_CHANGE})`).forEach(reset));
}

/** A box for a turn's total starts on what has been kept, so that +100 adds to that. */
function startTotals() {
  for (const box of findFields("[data-sums]").filter((each) => !isTyped(each))) {
    const [dice] = findFields(`#${box.dataset.sums}`);
    const table = dice.form && find("[data-worths]", dice.form)?.dataset;
    const total = table && totalOf(wordsIn(dice.value), table);
    if (total || box.dataset.summed) offer(box, total ? String(total) : "");
    box.dataset.summed = total ? "yes" : "";
  }
}

/** Until the server answers, a running total goes on from what was just sent. @param {HtmxRequest} request */
function carryTotal({ form, submitter }) {
  const table = find("[data-worths]", form)?.dataset;
  const adds = table && submitter?.matches("[data-adds]");
  const start = String(adds ? totalOf(wordsIn(fieldIn(form, "dice").value), table) : 0);
  if (!table || table.start === start) return;
  table.start = start;
  redrawLater(form);
}

/** The pad is ready for the next entry as soon as one is sent, and refilled if that is refused. */
function clearOnSending() {
  /** @type {WeakMap<HtmxRequest, {choices: Choice[], turn?: string}>} */
  const asSent = new WeakMap();

  on("sent", ({ detail: request }) => {
    const { form } = request;
    if (!form.matches("[data-entry]")) return;
    asSent.set(request, { choices: choicesMade(form), turn: currentTurn() });
    carryTotal(request);
    fieldsOf(
      form,
      "[type=radio]:not([name=suit]), select, [type=checkbox]:not([data-kept])",
    ).forEach(reset);
    const dropped = [...drafts(), ...boxes().filter(isTyped)].filter(
      ({ id, form: owner }) => owner !== form && !find(`[data-sums="${id}"]`, form),
    );
    const texts = dropped.map(({ value }) => `“${value}”`).join(", ");
    if (texts) showProblem(say("That went in without {texts}, which is now cleared.", { texts }));
    for (const field of [...boxes(), ...drafts()]) offer(field, "");
  });
  on("answered", ({ detail: { request, accepted } }) => {
    const { form, body, submitter } = request;
    if (!form.isConnected) return;
    if (accepted) {
      const parts = submitter?.dataset.reset ? findAll(submitter.dataset.reset) : [];
      for (const part of parts)
        findAll("input:not([type=hidden]), textarea, select", part).forEach(reset);
      if (form.dataset.back) openTab(`tab-${form.dataset.back}`);
      return;
    }
    const sent = asSent.get(request);
    const isSameStep = body.get("step") === currentStep();
    if (!sent || sent.turn !== currentTurn()) return;
    if (isSameStep) chooseAgain(sent.choices);
    for (const field of fieldsOf(form, `${TYPED}, [data-draft]`).filter((each) => !isTyped(each))) {
      const text = String(body.get(field.name) ?? "");
      if (!field.matches("[data-draft]")) offer(field, text);
      else if (isSameStep && !field.value) write(field, text);
    }
  });
}

/** This device remembers the way that its table enters each game. @param {string} [id] */
function openTab(id) {
  const key = `tab ${the("#screen").dataset.code} ${the("[data-felt]").dataset.felt}`;
  const [tab] = findFields(`[name=tab][id="${id ?? stored("localStorage", key)}"]`);
  if (tab) tab.checked = true;
  if (id) stored("localStorage", key, id);
}

/** What was tapped outlasts a reload, or a look at the rules. A secret pick is never stored. */
function keepOverLoads() {
  const key = `tapped ${location.pathname}`;
  const fields = () => findFields(`[data-draft], :is([data-slot], #new-row) ${TYPED}, #names`);
  const nameOf = (/** @type {HTMLInputElement} */ { id, name }) => id || name;
  function keep() {
    const choices = find("[data-chain]")
      ? choicesMade()
      : choicesMade(find("#new-row") ?? document.head);
    const entered = fields().filter((each) => isTyped(each) || !each.dataset.summed);
    const texts = Object.fromEntries(entered.map((field) => [nameOf(field), field.value]));
    const ticked = findFields(":is([name=into], [data-kept]):checked").map(
      ({ name, value }) => `[name="${name}"][value="${value}"]`,
    );
    stored("sessionStorage", key, { step: currentStep(), choices, texts, ticked });
  }
  addEventListener("pagehide", keep);
  on("visibilitychange", keep);
  on("painted", () => fields().forEach(draw));

  const { step, choices, texts, ticked = [] } = stored("sessionStorage", key) ?? {};
  if (step !== currentStep()) return;
  chooseAgain(choices);
  for (const field of ticked.flatMap((/** @type {string} */ each) => findFields(each))) {
    field.checked = true;
  }
  for (const field of fields().filter((each) => texts[nameOf(each)])) {
    field.value = texts[nameOf(field)];
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @param {import("../sync/screen.js").Screen} screen */
export function startPads(screen) {
  openTab();
  on("painted", () => openTab());
  on("change", (event) => openTab(controlOf(event, "[name=tab]")?.id));
  keepOverLoads();
  sendFullThrows(screen);
  keepToTheirStep();
  clearOnSending();
  startTotals();
  on("painted", startTotals);
  on("input", (event) => controlOf(event, "[data-draft]") && startTotals());
}
