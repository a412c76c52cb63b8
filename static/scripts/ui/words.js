// The scripts' own sentences and numbers, in the page's language. The server sends what they need.
const page = /** @type {Document | undefined} */ (globalThis.document); // unit tests have none
/** @type {Record<string, string>} */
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
