// Dice and card keys type into a field at once. The sum and the verdict come from the server.
{
  const typedFields = (form) => $$("input:not([type]), [data-draft]", form);

  function write(field, text) {
    field.value = text;
    const tray = document.getElementById(`${field.id}-tray`);
    const faces = text.match(/[1-6]/g) ?? [];
    tray?.replaceChildren(...faces.map((face) => $(`.dice-keys [value="${face}"] .die`).cloneNode(true)));
  }

  function resetWithin(root) {
    for (const field of $$("input:not([type=hidden]), textarea", root)) {
      if (field.type === "checkbox" || field.type === "radio") field.checked = field.defaultChecked;
      else field.value = field.defaultValue;
    }
    for (const option of $$("option", root)) option.selected = option.defaultSelected;
  }

  function sendFullThrow() {
    for (const marker of $$("[data-full]")) {
      const thrown = marker.form.elements.dice.value.split(" ").filter(Boolean);
      if (!live.sending && thrown.length === Number(marker.dataset.full)) {
        marker.form.requestSubmit($("[data-default]", marker.form));
      }
    }
  }

  on("click", (event) => {
    const key = event.target.closest("[name=key]");
    if (!key) return;
    event.preventDefault();
    const field = key.form.elements[key.form.elements.into.value];
    const suit = $("[name=suit]:checked", key.form)?.dataset.symbol ?? "";
    const words = field.value.split(/\s+/).filter(Boolean);
    write(field, (key.value === "back" ? words.slice(0, -1) : [...words, key.value + suit]).join(" "));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });

  on("input", ({ target }) => {
    if (!target.matches("[data-draft]")) return;
    sendFullThrow();
    live.refresh();
  });

  // In the checker, keys type into whichever hand was last touched.
  on("focusin", ({ target }) => {
    const choice = target.matches(".hand > input, .slot > [data-draft]") && $("[name=into]", target.parentElement);
    if (choice) choice.checked = true;
  });

  on("click", ({ target }) => {
    if (target.matches("label[for=tab-2]")) setTimeout(() => $(".mode-2 input:not([type])")?.focus());
  });

  // The pad is ready for the next entry as soon as one is sent, and refilled if that is refused.
  on("sent", ({ detail: { form } }) => {
    if (!form?.matches("[data-entry]") || !$("[data-chain]")) return;
    form.lastChoices = $$(":checked:not([name=suit], [name=rank])", form);
    for (const choice of form.lastChoices) choice.checked = false;
    for (const choice of $$("[name=ending][checked]", form)) choice.checked = true;
    for (const field of [...typedFields(form), ...live.drafts]) write(field, "");
  });

  on("answered", ({ detail: { request, accepted } }) => {
    const { form, body, submitter } = request;
    if (!form?.isConnected) return;
    if (accepted) {
      if (submitter?.dataset.reset) resetWithin($(submitter.dataset.reset) ?? form);
      if (form.matches("[data-back]")) $("#tab-1").checked = true;
      return sendFullThrow();
    }
    for (const choice of form.lastChoices ?? []) choice.checked = true;
    for (const field of typedFields(form)) if (!field.value) write(field, body.get(field.name) ?? "");
  });

  // Dice tapped for a turn that has passed must not be entered for the next.
  on("overtaken", () => {
    const drafts = live.drafts;
    for (const field of drafts) write(field, "");
    if (drafts.length) emit("refused", { message: "The table moved on, so what you had tapped was cleared." });
  });
}
