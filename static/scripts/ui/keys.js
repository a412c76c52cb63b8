// Our own keys, and a real keyboard. What they type shows at once, with no word from the server.

import {
  controlOf,
  figure,
  find,
  findAll,
  findFields,
  numeral,
  on,
  POINT,
  redrawLater,
  submitWith,
  THOUSANDS,
  the,
} from "./page.js";

const A_WORD_MS = 1000; // letters typed closer than this spell one label

/** Until it is, what was filled in is replaced by the first digit or card. */
const touched = new WeakSet();

/** @type {(form: HTMLFormElement, name: string) => HTMLInputElement} */
export const fieldIn = (form, name) =>
  /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** With those that stand outside it. @type {(form: HTMLFormElement, selector: string) => HTMLInputElement[]} */
export const fieldsOf = (form, selector) =>
  /** @type {HTMLInputElement[]} */ ([...form.elements].filter((each) => each.matches(selector)));

/** @param {string} text */
export const wordsIn = (text) => text.split(/\s+/).filter(Boolean);

/** The field that a form's keys type into. @param {HTMLFormElement} form */
const aimOf = (form) => fieldIn(form, fieldIn(form, "into")?.value);

/** @param {HTMLElement} element */
const isShown = (element) => element.offsetParent !== null;

const GROUPING = new RegExp(`[${THOUSANDS}](?=\\d{3})`, "g");
const TERM = new RegExp(`[-+]?\\d+([${POINT}]\\d\\d?(?!\\d))?`, "g");
const hundredthsOf = (/** @type {string} */ term) =>
  Math.round(Number(term.replace(",", ".")) * 100);

/**
 * A number or a sum after a digit, a point, +, ±, a quick step such as +50, or Erase.
 * @type {(text: string, key: string) => string}
 */
export function withDigit(text, key) {
  const tidied = /^[-−+\d.,]*$/.test(text) ? text.replace(GROUPING, "") : "";
  const [, before = "", sign = "", number = ""] = /^(.*?)([-−+]?)([\d.,]*)$/.exec(tidied) ?? [];
  if (key === "back") return tidied.slice(0, -1);
  if (key === "+") return number ? `${tidied}+` : tidied;
  if (key === ".") return /[.,]/.test(number) ? tidied : `${before}${sign}${number || 0}${POINT}`;
  if (key === "±") return before + (/[-−]/.test(sign) ? before && "+" : "−") + number;
  if (key.startsWith("+"))
    return before + sign + numeral(String(hundredthsOf(number) / 100 + Number(key)));
  return before + sign + (number + key).replace(/^0+(?=\d)/, "");
}

/** What a sum comes to, as far as the keys can type one. The referee reads it afresh. @param {string} text */
export function workedOut(text) {
  const terms = text.replaceAll("−", "-").match(TERM) ?? [];
  if (terms.length < 2 || terms.join("").length !== text.length) return text;
  const hundredths = terms.reduce((sum, term) => sum + hundredthsOf(term), 0);
  return `${text} = ${numeral(String(hundredths / 100))}`.replace("-", "−");
}

/**
 * What dice or cards come to. The worths are the referee's, so no rule is known here.
 * @type {(words: string[], table: DOMStringMap) => number}
 */
export function totalOf(words, { worths = "", start, together }) {
  if (!words.length) return Number(start);
  const worth = new Map(
    wordsIn(worths).map((pair) => /** @type {[string, string]} */ (pair.split(":"))),
  );
  const parts = together === undefined ? words : [[...words].sort().join("")];
  const sum = parts.reduce((total, part) => total + Number(worth.get(part)), 0);
  return Number(start) + (sum || 0);
}

/** The die or card that a key types, if one does. @type {(word: string, form: HTMLFormElement) => Node | undefined} */
function pictureOf(word, form) {
  const suit = findFields("[name=suit]", form).find((each) =>
    word.endsWith(each.dataset.symbol ?? ""),
  );
  const face = suit ? word.slice(0, -1) : word;
  const key = findFields(":is([data-dice], [data-ranks]) > *", form).find(
    (each) => each.value === face,
  );
  if (!key?.matches("[data-ranks] > *")) return key && find("[role=img]", key)?.cloneNode(true);
  const card = /** @type {HTMLElement} */ (the("#any-card > *").cloneNode(true));
  card.setAttribute("class", `card suit-${suit?.value ?? ""}`);
  card.setAttribute("aria-label", word);
  find("text", card)?.replaceChildren(key.textContent);
  find("use", card)?.setAttribute("href", `#suit-${suit?.value}`);
  return card;
}

/** Draws a field's dice or cards in its tray, and their total wherever that is shown. @param {HTMLInputElement} field */
export function draw({ id, value, form }) {
  if (!form) return;
  const pictures = wordsIn(value).map((word) => pictureOf(word, form) ?? "");
  document
    .getElementById(`${id}-tray`)
    ?.replaceChildren(...(pictures.includes("") ? [] : pictures));
  const table = find("[data-worths]", form)?.dataset;
  const total = table && totalOf(wordsIn(value), table);
  for (const each of findAll(`[data-total-of="${id}"]`)) {
    each.textContent = total ? figure(total) : (each.dataset.none ?? "");
  }
}

/** @type {(field: HTMLInputElement, text: string) => void} */
export function write(field, text) {
  field.value = text;
  draw(field);
}

/** Fills a box with what the first key will replace. @type {(field: HTMLInputElement, text: string) => void} */
export function offer(field, text) {
  touched.delete(field);
  field.defaultValue = text;
  write(field, text);
  showAim();
}

/** @param {HTMLFormElement} form */
function aimAtNextBlank(form) {
  const aims = fieldsOf(form, "[name=into]");
  const at = aims.findIndex((aim) => aim.checked) + 1;
  const next = [...aims.slice(at), ...aims.slice(0, at)].find(
    (aim) => !fieldIn(form, aim.value).value,
  );
  if (next) next.checked = true;
  if (document.activeElement?.matches("[data-slot] > *")) aimOf(form).focus();
  aimOf(form).scrollIntoView({ block: "nearest" });
  showAim();
}

/** Says in the tray whose box the keys are typing into, and what it holds. */
function showAim() {
  const caption = find("[data-aim]");
  const form = /** @type {HTMLFormElement | null} */ (find(`#${caption?.dataset.aim}`));
  const field = form && aimOf(form);
  if (caption && field)
    caption.textContent = `${field.getAttribute("aria-label")}: ${workedOut(field.value) || "…"}`;
}

/** Erase in an empty box goes back to the last one that was filled by itself. @param {HTMLFormElement} form */
function aimToErase(form) {
  const [earlier] = fieldsOf(form, "[data-holds]");
  const aim = earlier && !aimOf(form).value && find(`[name=into][value="${earlier.name}"]`, form);
  if (aim) /** @type {HTMLInputElement} */ (aim).checked = true;
}

/** @param {HTMLInputElement} key */
function press(key) {
  const { form, value } = key;
  if (!form) return;
  if (value === "back") aimToErase(form);
  const field = aimOf(form);
  const isOffered = field.defaultValue && !touched.has(field) && !field.matches("[data-draft]");
  if (value === "clear") {
    for (const each of findFields("[data-draft]", form)) write(each, "");
    findFields("[name=into]", form)[0].checked = true;
  } else if (value === "next") {
    return aimAtNextBlank(form);
  } else if (key.closest("[data-whole]")) {
    field.value = value;
  } else if (key.closest("[data-digits]")) {
    field.value = withDigit(isOffered && /^[\d.]/.test(value) ? "" : field.value, value);
  } else {
    const suit = find("[name=suit]:checked", form)?.dataset.symbol ?? "";
    const words = isOffered && value !== "back" ? [] : wordsIn(field.value);
    field.value = (value === "back" ? words.slice(0, -1) : [...words, value + suit]).join(" ");
  }
  field.dispatchEvent(new Event("input", { bubbles: true }));
  const isFull = wordsIn(field.value).length === Number(field.dataset.holds);
  if (isFull || key.closest("[data-whole]")) aimAtNextBlank(form);
}

/**
 * A number presses its key, once it can be no other. Until then it only moves there, as letters
 * do, so that a name typed in full enters nothing.
 */
function followKeyboard() {
  let [typed, typedAt] = ["", 0];
  on("sent", () => {
    typed = "";
  });
  on("keydown", (event) => {
    const { key, timeStamp } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const next = key === "Enter" && findAll("[name=key][value=next]").find(isShown);
    if (next && controlOf(event, "[data-slot]")) {
      event.preventDefault();
      return next.click();
    }
    if (controlOf(event, "input:not([type]), textarea, select") || find("#menu[open]")) return;
    const controls = [...findAll("#pad :is(button, label)"), ...findAll("#dock button")].filter(
      isShown,
    );
    if (key === "Enter" && !controlOf(event, "a, button, summary")) {
      event.preventDefault();
      return controls.find((each) => each.matches("#pad [data-usual]"))?.click();
    }
    if (key === "Backspace") typed = "";
    else if (!/^\S$/u.test(key)) return;
    const form = findFields("#pad :is([name=key], [data-slot] > *)").find(isShown)?.form;
    if (form && isShown(aimOf(form))) return aimOf(form).focus();
    if (key === "Backspace") return controls.find((each) => each.matches("[value=back]"))?.click();

    const goesOn = isNumber(typed) || timeStamp - typedAt < A_WORD_MS;
    [typed, typedAt] = [(goesOn ? typed : "") + key.toLowerCase(), timeStamp];
    const [control, ...others] = new Set(
      controls.filter((each) => labelOf(each).startsWith(typed)),
    );
    const isWhole = control && wordsIn(labelOf(control))[0] === typed && !find("b", control);
    if (isNumber(typed) && isWhole && !others.length) {
      typed = "";
      /** @type {HTMLElement} */ (document.activeElement).blur(); // or Enter would press that too
      control.click();
    } else if (control) (control instanceof HTMLLabelElement ? control.control : control)?.focus();
    else typed = "";
  });
}

/** @param {string} text */
const isNumber = (text) => /^\d+$/.test(text);

/** Its shortcut, a person's name, a die's face, or else its words. @param {HTMLElement} control */
function labelOf(control) {
  const named = find("b", control) ?? find("[role=img]", control) ?? control;
  const label = named.getAttribute("aria-keyshortcuts") ?? named.getAttribute("aria-label");
  return (label ?? named.textContent).trim().toLowerCase();
}

export function startKeys() {
  on("click", (event) => {
    const key = controlOf(event, "[name=key]");
    if (!key) return;
    event.preventDefault();
    press(key);
  });
  on("input", (event) => {
    const field = controlOf(event, "[data-draft], [data-slot] > input:not([type])");
    if (!field) return;
    touched.add(field);
    // Until the server has seen what was tapped, nothing is known to be refused.
    for (const each of findAll(
      ":is([data-usual], [data-adds])[aria-disabled]",
      field.form ?? field,
    )) {
      each.removeAttribute("aria-disabled");
      redrawLater(each);
    }
    draw(field);
    showAim();
  });
  // Our own keys leave the caret where it is, and keep the phone's keyboard away.
  on("mousedown", (event) => controlOf(event, "[data-digits]") && event.preventDefault());
  on("pointerdown", (event) =>
    controlOf(event, "[data-slot]:not([data-by-keyboard]) > input")?.setAttribute(
      "inputmode",
      "none",
    ),
  );
  // Where there are several fields, keys type into whichever was last touched.
  on("focusin", (event) => {
    const slot = controlOf(event, "[data-slot] > input")?.parentElement;
    if (slot) findFields("[name=into]", slot)[0].checked = true;
    showAim();
  });
  on("change", (event) => {
    const { form, dataset } = controlOf(event, "[data-aims-at]") ?? {};
    const aim = form && find(`[name=into][value="${dataset?.aimsAt}"]`, form);
    if (aim) aim.click();
  });
  // A pasted list keeps its lines, and Enter adds what is there.
  on("keydown", (event) => {
    const box =
      event.key === "Enter" && !event.shiftKey && controlOf(event, "[data-enter-presses]");
    if (!box || event.isComposing) return;
    event.preventDefault();
    if (box.value.trim())
      submitWith(/** @type {HTMLInputElement} */ (the(`#${box.dataset.enterPresses}`)));
  });
  for (const field of findFields("[data-slot]:not([data-by-keyboard]) > input:not([type])"))
    draw(field);
  showAim();
  on("painted", showAim);
  followKeyboard();
}
