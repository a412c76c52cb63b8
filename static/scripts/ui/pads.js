// What is tapped and not yet sent: dice, cards, typed totals and choices. Each belongs to one step.
import { currentStep, drafts } from "../sync/screen.js";
import { controlOf, find, findAll, findFields, on, showProblem } from "./page.js";
import { commitPress } from "./taps.js";

const TYPED = "input:not([type])";
const CHOICES = "form[id] :is([type=radio]:not([name=suit], [name=into]), select)";

/** @typedef {{selector: string, value: string}} Choice */

/** @type {(form: HTMLFormElement, name: string) => HTMLInputElement} */
const fieldIn = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {HTMLInputElement} field */
const wordsIn = (field) => field.value.split(/\s+/).filter(Boolean);

/** @type {(field: HTMLInputElement, text: string) => void} */
function write(field, text) {
  field.value = text;
  const dieKey = (/** @type {string} */ face) => find(`.dice-keys [value="${face}"] .die`);
  const dice = (text.match(/[1-6]/g) ?? []).map((face) => dieKey(face)?.cloneNode(true) ?? face);
  document.getElementById(`${field.id}-tray`)?.replaceChildren(...dice);
}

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

/** @param {HTMLInputElement} key */
function type({ form, value }) {
  if (!form) return;
  const field = fieldIn(form, fieldIn(form, "into").value);
  const suit = find("[name=suit]:checked", form)?.dataset.symbol ?? "";
  if (value === "clear") {
    for (const each of findFields("[data-draft]", form)) write(each, "");
    findFields("[name=into]", form)[0].checked = true;
  } else {
    const words =
      value === "back" ? wordsIn(field).slice(0, -1) : [...wordsIn(field), value + suit];
    write(field, words.join(" "));
  }
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Dice and card keys type into a field at once. The sum and the verdict come from the server. */
export function startKeys() {
  on("click", (event) => {
    const key = controlOf(event, "[name=key]");
    if (!key) return;
    event.preventDefault();
    type(key);
  });
  // Where there are two hands, keys type into whichever was last touched.
  on("focusin", (event) => {
    const hand = controlOf(event, ".hand > input, .slot > [data-draft]")?.parentElement;
    if (hand) findFields("[name=into]", hand)[0].checked = true;
  });
  on("click", (event) => {
    if (controlOf(event, "label[for=tab-2]")) setTimeout(() => find(`.mode-2 ${TYPED}`)?.focus());
  });
}

/** The last die of a throw sends it. @param {import("../sync/screen.js").Screen} screen */
function sendFullThrows(screen) {
  function sendIfFull() {
    const isFull = (/** @type {HTMLInputElement} */ { form, dataset }) =>
      form && wordsIn(fieldIn(form, "dice")).length === Number(dataset.full);
    const form = screen.sending ? null : findFields("[data-full]").find(isFull)?.form;
    form?.requestSubmit(find("[data-default]", form));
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
    findFields(`${TYPED}:not([data-draft])`, form).some((field) => field.value);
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

/** The pad is ready for the next entry as soon as one is sent, and refilled if that is refused. */
function clearOnSending() {
  /** @type {WeakMap<HtmxRequest, Choice[]>} */
  const chosen = new WeakMap();

  on("sent", ({ detail: request }) => {
    if (!request.form.matches("[data-entry]")) return;
    chosen.set(request, choicesMade(request.form));
    findAll("[type=radio]:not([name=suit]), select", request.form).forEach(reset);
    for (const field of [...findFields(TYPED, request.form), ...drafts()]) write(field, "");
  });
  on("answered", ({ detail: { request, accepted } }) => {
    const { form, body, submitter } = request;
    if (!form.isConnected) return;
    if (accepted) {
      const part = submitter?.dataset.reset && (find(submitter.dataset.reset) ?? form);
      if (part) findAll("input:not([type=hidden]), textarea, select", part).forEach(reset);
      if (form.matches("[data-back]")) findFields("#tab-1")[0].checked = true;
      return;
    }
    const isSameStep = body.get("step") === currentStep();
    if (isSameStep) chooseAgain(chosen.get(request) ?? []);
    const kept = isSameStep ? `${TYPED}, [data-draft]` : `${TYPED}:not([data-draft])`;
    for (const field of findFields(kept, form)) {
      if (!field.value) write(field, String(body.get(field.name) ?? ""));
    }
  });
}

/** @param {import("../sync/screen.js").Screen} screen */
export function startPads(screen) {
  sendFullThrows(screen);
  keepToTheirStep();
  clearOnSending();
}
