// What is wrong with the layout of the page as it stands: a list of sentences.
() => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const name = (each) => `${each.tagName} “${(each.ariaLabel || each.textContent).trim().slice(0, 25)}”`;
  const root = document.documentElement;

  for (const each of [root, ...all(".board, .dock, .pad, .bar")]) {
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`${each.className} scrolls sideways`);
  }
  if (document.querySelector(".screen") && root.scrollHeight > root.clientHeight + 1) faults.push("the screen scrolls");

  // A form takes its controls as properties, and a morph needs its methods.
  for (const { name } of document.querySelectorAll("form [name], [form][name]")) {
    if (typeof document.createElement("form")[name] === "function") faults.push(`“${name}” hides a form’s method`);
  }

  for (const control of all("a, button:not(.unseen), summary, select, textarea, input:not(.unseen, .unseen *)")) {
    const box = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.5) faults.push(`${name(control)} is ${box.width | 0}×${box.height | 0}`);
    if (control.matches("button") && control.scrollWidth > control.clientWidth + 1) faults.push(`${name(control)} spills`);
  }

  for (const field of all("select, textarea, input:not([type=radio], [type=checkbox])")) {
    if (parseFloat(getComputedStyle(field).fontSize) < 16) faults.push(`${field.name} would make iOS zoom`);
  }

  // Enter presses a form's first button, and older Safari passes over one that is not displayed.
  for (const { form, name } of all("input:not([type])")) {
    const first = [...(form?.elements ?? [])].find((each) => each.type === "submit");
    if (first && getComputedStyle(first).display === "none") faults.push(`Enter in ${name} skips a button`);
  }

  for (const control of all(".pad :is(button, label, input:not(.unseen))")) {
    // A list of more players than a deck game can have may scroll.
    const list = control.closest(".choices");
    if (list?.children.length > 13 || control.closest(".unseen") || document.querySelector("#menu[open]")) continue;
    if (control.closest(".long-pad") && innerHeight < 664) control.scrollIntoView({ block: "nearest" });
    const box = control.getBoundingClientRect();
    const frames = [list, control.closest(".long-pad")].filter((each) => each && getComputedStyle(each).overflowY !== "visible");
    const limits = [{ top: 0, bottom: innerHeight }, ...frames.map((each) => each.getBoundingClientRect())];
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const isCovered = !control.matches(":disabled") && !(control.closest("label") ?? control).contains(onTop);
    if (isCovered || limits.some(({ top, bottom }) => box.top < top - 1 || box.bottom > bottom + 1)) {
      faults.push(`${name(control)} is out of reach`);
    }
  }

  // Whatever lies outside the glass must be in something that scrolls to it.
  const scrolls = (each) => each && (/auto|scroll/.test(getComputedStyle(each).overflowY) || scrolls(each.parentElement));
  for (const each of all(".screen :is(a, button, p, li, h1, h2)")) {
    const box = each.getBoundingClientRect();
    if ((box.top < -1 || box.bottom > innerHeight + 1) && !scrolls(each.parentElement)) faults.push(`${name(each)} is cut off`);
  }
  for (const each of all(".board, .outcome")) {
    if (each.scrollHeight > each.clientHeight + 1 && each.clientHeight < 40) faults.push(`${each.className} has no room`);
  }

  for (const each of all(".dock > :not(.pad), .secret > *")) {
    const box = each.getBoundingClientRect();
    const frame = each.parentElement.getBoundingClientRect();
    if (box.height && box.top < frame.top - 1) faults.push(`${name(each)} overflows upwards`);
  }
  return [...new Set(faults)];
}
