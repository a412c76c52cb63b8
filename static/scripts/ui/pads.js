// What is tapped and not yet sent: dice, cards, typed totals and choices. Each belongs to one step.
import { currentStep, drafts } from "../sync/screen.js";
import { draw, fieldIn, fieldsOf, totalOf, wordsIn, write } from "./keys.js";
import {
  controlOf,
  find,
  findAll,
  findFields,
  on,
  showProblem,
  stored,
  submitWith,
  the,
} from "./page.js";
import { commitPress } from "./taps.js";

const TYPED = "input:not([type])";
const CHOICES = "form[id] :is([type=radio]:not([name=suit], [name=into]), select)";

/** @typedef {{selector: string, value: string}} Choice */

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
      : field.matches(":checked:not([checked])");
  return findFields(CHOICES, within)
    .filter(isMade)
    .map(({ form, name, value }) => ({ selector: `[id="${form?.id}"] [name="${name}"]`, value }));
}

/** By value, since a morph can turn one player's button into another's. @param {Choice[]} choices */
function chooseAgain(choices) {
  for (const { selector, value } of choices) {
    for (const field of findFields(selector)) {
      if (field.type === "radio") field.checked = field.value === value;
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

/** Choices and drafts go with their step. Typing stays, but is refused once. */
function keepToTheirStep() {
  /** @type {WeakMap<HTMLFormElement, string>} */
  const typedAt = new WeakMap();
  const hasTyping = (/** @type {HTMLFormElement} */ form) =>
    fieldsOf(form, `${TYPED}:not([data-draft])`).some((field) => field.value);
  let before = { step: "", choices: /** @type {Choice[]} */ ([]) };

  on("painting", () => {
    before = { step: currentStep() ?? "", choices: choicesMade() };
  });
  on("painted", ({ detail: { stepped, overtaken } }) => {
    findAll(CHOICES).forEach(reset);
    if (!stepped) return chooseAgain(before.choices);
    const lost = overtaken ? drafts() : [];
    for (const field of lost) write(field, "");
    if (lost.length || (before.choices.length && find("[data-entry]"))) {
      showProblem("The table moved on, so what you had tapped was cleared.");
    }
    for (const form of overtaken ? document.forms : []) {
      if (hasTyping(form) && !typedAt.has(form)) typedAt.set(form, before.step);
    }
  });
  on("input", (event) => {
    const form = controlOf(event, TYPED)?.form;
    if (form && !hasTyping(form)) typedAt.delete(form);
  });
  on("sending", ({ detail: { form, body } }) => {
    const step = typedAt.get(form);
    if (step && body.has("step")) body.set("step", step);
    typedAt.delete(form);
  });
}

/** Until the server answers, a running total goes on from what was just sent. @param {HtmxRequest} request */
function carryTotal({ form, submitter }) {
  const table = find("[data-worths]", form)?.dataset;
  const adds = table && submitter?.matches("[data-adds]");
  if (table) table.start = String(adds ? totalOf(wordsIn(fieldIn(form, "dice").value), table) : 0);
}

/** The pad is ready for the next entry as soon as one is sent, and refilled if that is refused. */
function clearOnSending() {
  /** @type {WeakMap<HtmxRequest, Choice[]>} */
  const chosen = new WeakMap();

  on("sent", ({ detail: request }) => {
    if (!request.form.matches("[data-entry]")) return;
    chosen.set(request, choicesMade(request.form));
    carryTotal(request);
    fieldsOf(request.form, "[type=radio]:not([name=suit]), select").forEach(reset);
    for (const field of [...fieldsOf(request.form, TYPED), ...drafts()]) write(field, "");
  });
  on("answered", ({ detail: { request, accepted } }) => {
    const { form, body, submitter } = request;
    if (!form.isConnected) return;
    if (accepted) {
      const part = submitter?.dataset.reset && (find(submitter.dataset.reset) ?? form);
      if (part) findAll("input:not([type=hidden]), textarea, select", part).forEach(reset);
      if (form.dataset.back) openTab(`tab-${form.dataset.back}`);
      return;
    }
    const isSameStep = body.get("step") === currentStep();
    if (isSameStep) chooseAgain(chosen.get(request) ?? []);
    const kept = isSameStep ? `${TYPED}, [data-draft]` : `${TYPED}:not([data-draft])`;
    for (const field of fieldsOf(form, kept)) {
      if (!field.value) write(field, String(body.get(field.name) ?? ""));
    }
  });
}

/** This device remembers the way that its table enters each game. @param {string} [id] */
function openTab(id) {
  const key = `tab ${the("#screen").dataset.code} ${the("[data-step]").dataset.game}`;
  const [tab] = findFields(`[name=tab][id="${id ?? stored("localStorage", key)}"]`);
  if (tab) tab.checked = true;
  if (id) stored("localStorage", key, id);
}

/** What was tapped outlasts a reload, or a look at the rules. A secret pick is never stored. */
function keepOverLoads() {
  const key = `tapped ${location.pathname}`;
  const fields = () => findFields(`[data-draft], .slot > ${TYPED}, #names`);
  function keep() {
    const choices = find("[data-chain]") ? choicesMade() : [];
    const texts = Object.fromEntries(fields().map(({ id, value }) => [id, value]));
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
  for (const field of fields().filter(({ id }) => texts[id])) {
    field.value = texts[field.id];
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
}
