// Entries go out one at a time, each with an id, and are sent again until the server answers.
if (live.element) {
  const KEY = `outbox ${live.element.dataset.path}`;
  const unanswered = new Map(); // by id
  const ourSteps = new Map(); // from a step, to the one that our own entry led to

  const save = () => stored("sessionStorage", KEY, [...unanswered.values()].filter((each) => each.isEntry && !each.withdrawn));
  const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

  async function sendUntilAnswered(url, request) {
    for (let tries = 0; ; tries++) {
      let cause = "No connection.";
      try {
        const reply = await fetch(url, { ...request, signal: AbortSignal.timeout(6000) });
        const body = await reply.text(); // a reply cut short is no answer either
        if (![408, 502, 503, 504].includes(reply.status)) {
          showConnection("");
          return new Response(body, reply);
        }
        cause = JSON.parse(reply.headers.get("HX-Trigger")).refused.message;
      } catch {}
      showConnection(`${cause} Your entry is kept, and will be sent again.`);
      await pause(Math.min(300 * 2 ** tries, 2000));
    }
  }

  // What is typed belongs to the step at which the typing began.
  on("input", ({ target: { form } }) => {
    if (!form?.matches("[data-entry]")) return;
    const hasTyping = $$("input:not([type], [data-draft])", form).some((field) => field.value);
    form.begunAt = hasTyping ? (form.begunAt ?? live.step) : null;
  });

  on("turned-back", () => ourSteps.clear());

  // Entries behind a refused one were meant for the turns after it, and would go to the wrong player.
  function withdrawTheRest() {
    const rest = [...unanswered.values()].filter((each) => each.chains && !each.withdrawn);
    for (const each of rest) each.withdrawn = true;
    if (rest.length) $("#problem").append(` ${rest.length === 1 ? "The entry after it was" : `The ${rest.length} entries after it were`} not sent.`);
  }

  htmx.registerExtension("outbox", {
    htmx_config_request(element, { ctx }) {
      const { body, action, method, submitter, form } = ctx.request;
      if (method !== "POST") return;
      const isEntry = action.endsWith("/actions");
      const chains = isEntry && Boolean($("[data-chain]")) && !form?.matches("[data-once]");
      const sent = `${action} ${new URLSearchParams(body)}`;
      // A second tap on Deal, Rematch or Sit down means the same as the first.
      if (!chains && [...unanswered.values()].at(-1)?.sent === sent) return false;
      ctx.id = body.get("id") ?? newId();
      if (isEntry) body.set("id", ctx.id);
      if (isEntry && form?.begunAt) body.set("step", form.begunAt);
      if (form) form.begunAt = null;
      ctx.fetch = sendUntilAnswered;
      unanswered.set(ctx.id, { action, isEntry, chains, sent, values: Object.fromEntries(body) });
      save();
      live.sending++;
      live.asked++;
      submitter?.setAttribute("aria-busy", "true");
      emit("sent", ctx.request);
    },

    // Quick taps in a row were all drawn for one step, and each follows the one before.
    htmx_before_request(element, { ctx }) {
      const { body } = ctx.request;
      const entry = unanswered.get(ctx.id);
      if (entry?.withdrawn) return false;
      while (entry?.chains && ourSteps.has(body.get("step"))) body.set("step", ourSteps.get(body.get("step")));
    },

    htmx_before_swap(element, { ctx }) {
      if (ctx.id && !ctx.text) return false; // a refusal with no screen
    },

    htmx_finally_request(element, { ctx }) {
      if (!unanswered.delete(ctx.id)) return;
      const { body, submitter } = ctx.request;
      const accepted = ctx.response?.status < 400;
      const next = body.get("step")?.replace(/\d+$/, (position) => Number(position) + 1);
      if (accepted && next === live.step && $("[data-chain]")) {
        ourSteps.set(body.get("step"), next);
        for (const each of unanswered.values()) {
          if (each.chains && each.values.step === body.get("step")) each.values.step = next;
        }
      }
      if (!accepted) withdrawTheRest();
      save();
      submitter?.removeAttribute("aria-busy");
      live.sending--;
      emit("answered", { request: ctx.request, accepted });
      if (!live.sending) live.catchUp();
    },
  });

  // Entries that a reload or a discarded tab interrupted.
  for (const { action, values } of stored("sessionStorage", KEY) ?? []) {
    setTimeout(() => htmx.ajax("POST", action, { source: live.element, target: live.element, swap: "innerMorph", values }));
  }
}
