// The language of the shell and of the role page, which have no server to ask.
/** Each language's sentences, by their English. The build writes them into the page.
 * @type {Record<string, Record<string, string>>} */
const CATALOGUES = JSON.parse(document.getElementById("words")?.textContent ?? "{}");
const CHOICE = `${new URL("./", location.href)} language`;

/** The one chosen on this phone, or else the first of the phone's own that there is. */
export function language() {
  let chosen = "";
  try {
    chosen = localStorage[CHOICE] ?? "";
  } catch {}
  const tags = [chosen, ...navigator.languages].flatMap((tag) => [tag, tag.split("-")[0]]);
  return tags.map((tag) => (tag === "tl" ? "fil" : tag)).find((tag) => tag in CATALOGUES) ?? "en";
}

/** @param {string} code */
export function choose(code) {
  localStorage[CHOICE] = document.documentElement.lang = code;
}

/** @type {(english: string, values?: Record<string, unknown>) => string} */
export const say = (english, values = {}) =>
  (CATALOGUES[language()]?.[english] ?? english).replace(/\{(\w+)\}/g, (_, name) =>
    String(values[name]),
  );

document.documentElement.lang = language();
