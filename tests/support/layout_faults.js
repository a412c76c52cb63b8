// What is wrong with the layout of the page as it stands: a list of sentences.
// With `padFits`, the whole pad must show with no scrolling.
(padFits) => {
  const faults = [];
  const root = document.documentElement;
  const isForReadersOnly = (each) => each && (getComputedStyle(each).clipPath !== "none" || isForReadersOnly(each.parentElement));
  const isSeen = (each) => each.checkVisibility({ visibilityProperty: true }) && !isForReadersOnly(each);
  const within = document.querySelector("#menu[open] nav") ?? document.querySelector("[data-peeking] #secret") ?? document.body;
  const all = (selector) => [...within.querySelectorAll(selector)].filter(isSeen);
  const name = (each) => `${each.tagName} “${(each.ariaLabel || each.textContent).trim().replace(/\s+/g, " ").slice(0, 25)}”`;
  const ancestors = (each) => (each && each !== document.body ? [each, ...ancestors(each.parentElement)] : []);

  for (const each of [root, ...all("#board, #dock, #pad, header")]) {
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`${each.id || each.tagName} scrolls sideways`);
  }

  // A form takes its controls as properties, and a morph needs its methods.
  for (const { name } of document.querySelectorAll("form [name], [form][name]")) {
    if (typeof document.createElement("form")[name] === "function") faults.push(`“${name}” hides a form’s method`);
  }

  const controls = all("a, button, summary, select, textarea, input");
  for (const control of controls) {
    const box = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.5) faults.push(`${name(control)} is ${box.width | 0}×${box.height | 0}`);
  }

  const gold = controls.filter((each) => getComputedStyle(each).backgroundColor === "rgb(255, 207, 77)" && !each.matches("input, [aria-pressed]"));
  if (gold.length > 1) faults.push(`more than one gold key: ${gold.map(name)}`);

  for (const field of all("select, textarea, input:not([type=radio], [type=checkbox])")) {
    if (parseFloat(getComputedStyle(field).fontSize) < 16) faults.push(`${field.name} would make iOS zoom`);
  }

  // Enter presses a form's first button, and older Safari passes over one that is not displayed.
  for (const { form, name } of all("input:not([type])")) {
    const first = [...(form?.elements ?? [])].find((each) => each.type === "submit");
    if (first && getComputedStyle(first).display === "none") faults.push(`Enter in ${name} skips a button`);
  }

  // Each word is whole, inside its key and inside whatever clips it, and lies on no other word.
  const placed = [];
  const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: owner } = texts.currentNode;
    if (!data.trim() || !isSeen(owner) || owner.closest("svg, select, textarea, [aria-hidden=true]")) continue;
    const styles = ancestors(owner).map((each) => [each, getComputedStyle(each)]);
    const frames = styles.filter(([each, style]) => each.matches("button") || style.overflowX === "hidden");
    const [layer] = styles.find(([, style]) => /sticky|fixed|absolute/.test(style.position) || style.overflowY === "auto") ?? [];
    for (const word of data.matchAll(/[\p{L}\p{N},.]+/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      const [box, ...rest] = [...range.getClientRects()].filter(({ width }) => width);
      if (!box) continue;
      if (rest.some(({ top }) => top > box.top + 2) && word[0].length <= 9 && !data.includes("/")) faults.push(`“${word[0]}” is broken`);
      if (box.left < 0 && !layer) faults.push(`“${word[0]}” is off the screen`);
      // A line's box is taller than its letters.
      const ink = { left: box.left + 1, right: box.right - 1, top: box.top + box.height / 4, bottom: box.bottom - box.height / 4 };
      for (const [frame] of frames) {
        const { left, right, top, bottom } = frame.getBoundingClientRect();
        if (ink.left < left || ink.right > right || ink.top < top || ink.bottom > bottom) faults.push(`“${word[0]}” is cut`);
      }
      const under = placed.find((other) => other.layer === layer && other.left < ink.right && ink.left < other.right && other.top < ink.bottom && ink.top < other.bottom);
      if (under) faults.push(`“${word[0]}” lies on “${under.word}”`);
      placed.push({ ...ink, layer, word: word[0] });
    }
  }

  const isOnTop = (control) => {
    const box = control.getBoundingClientRect();
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return (control.closest("label") ?? control).contains(onTop);
  };
  for (const control of padFits && !document.querySelector("[name=rewind]") ? all("#pad :is(button, label)") : []) {
    if (control.getBoundingClientRect().bottom > innerHeight + 1) faults.push(`${name(control)} needs a scroll`);
  }
  for (const control of all("#voice [open]").length ? all("#voice button") : controls.filter((each) => !each.disabled)) {
    if (!isOnTop(control)) control.scrollIntoView({ block: "center", inline: "center" });
    if (!isOnTop(control)) faults.push(`${name(control)} is out of reach`);
  }
  scrollTo(0, 0);
  return [...new Set(faults)];
}
