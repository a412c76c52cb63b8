// Opening a copy. It goes as bytes that were read here, since WebKit can lose the content of a
// file that is posted through a service worker.
import { find, findFields, showProblem, the } from "./ui/page.js";

const form = /** @type {HTMLFormElement} */ (the("#opening"));
const [picker] = findFields("[type=file]", form);
const offer = the("#offer");

/** Asks what the chosen file would add, or adds it. @param {boolean} adds */
async function send(adds) {
  const [file] = picker.files ?? [];
  const asked = new URLSearchParams(
    findFields("select", form).map(({ name, value }) => [name, value]),
  );
  if (adds) asked.set("add", "");
  showProblem("");
  if (!file || file.size > Number(form.dataset.largest)) {
    return giveUp(file && form.dataset.tooLarge);
  }
  picker.disabled = true;
  offer.textContent = form.dataset.busy ?? "";
  try {
    const sent = { method: "POST", headers: { "HX-Request": "true" } };
    const reply = await fetch(`${form.action}?${asked}`, {
      ...sent,
      body: await file.arrayBuffer(),
    });
    if (!reply.ok) return giveUp(JSON.parse(reply.headers.get("HX-Trigger") ?? "").refused.message);
    offer.innerHTML = await reply.text();
    (find("[name=add]", offer) ?? offer).scrollIntoView({ block: "nearest" });
    if (adds) picker.value = "";
  } catch {
    giveUp(form.dataset.noAnswer);
  } finally {
    picker.disabled = false;
  }
}

/** @param {string} [problem] */
function giveUp(problem = "") {
  offer.replaceChildren();
  picker.value = "";
  showProblem(problem);
}

form.addEventListener("change", ({ target }) => {
  if (target === picker) offer.replaceChildren(); // with what was chosen for another file
  send(false);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(true);
});
