// Narrows a long list of people to what is typed above it. It is fetched when that first happens.
import { findAll, findFields, on } from "./ui/page.js";

/** With no case and no accents. @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

function narrow() {
  for (const { value, dataset } of findFields("[data-finds]")) {
    for (const each of findAll(`#${dataset.finds} [data-name]`)) {
      each.hidden = !plain(each.dataset.name ?? "").includes(plain(value));
    }
  }
}

narrow();
on("input", narrow);
on("painted", narrow);
on("keydown", (event) => {
  const isInBox = event.target instanceof Element && event.target.matches("[data-finds]");
  if (isInBox && event.key === "Enter") event.preventDefault(); // or it would send the form
});
