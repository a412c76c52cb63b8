// Keeping a table's screen in step with the server, without undoing what is being entered.
const live = {
  element: $("#screen[data-stream]"),
  sending: 0, // entries of ours that are unanswered
  held: null, // the latest view that arrived meanwhile
  asked: 0,

  get step() {
    return $("[data-step]").dataset.step;
  },

  stepOf: (html) => html.match(/data-step="([\d.]+)"/)[1],

  isAheadOf(html) {
    const [here, there] = [this.step, this.stepOf(html)].map((step) => step.split(".").map(Number));
    return (here[0] - there[0] || here[1] - there[1]) > 0;
  },

  get drafts() {
    return $$("[data-draft]").filter((field) => field.value);
  },

  // `certain` is a view known to be current, even if a restored backup has turned time back.
  receive(html, { certain = false, withDrafts = false } = {}) {
    if (this.sending) return void (this.held = html);
    if (this.isAheadOf(html)) {
      if (!certain) return;
      emit("turned-back");
    }
    if (this.drafts.length && this.stepOf(html) !== this.step) {
      emit("overtaken");
      if (withDrafts) return this.refresh();
    }
    if (this.drafts.length && !withDrafts) return this.refresh();
    this.asked++; // an answer still on its way would be older than this
    return htmx.swap({ sourceElement: document.body, target: this.element, text: html, swap: "innerMorph" });
  },

  // Ask for the screen, with the sum of any dice or cards tapped so far.
  async refresh(certain = false) {
    if (this.sending) return;
    const asked = ++this.asked;
    const drafts = new URLSearchParams(this.drafts.map((field) => [field.name, field.value]));
    try {
      const reply = await fetch(`${this.element.dataset.path}?${drafts}`, {
        headers: { "HX-Request": "true" },
        signal: AbortSignal.timeout(5000),
      });
      if (reply.status === 404) return location.reload();
      if (!reply.ok) throw new Error(reply.statusText);
      const html = await reply.text();
      if (certain) emit("server-time", Date.parse(reply.headers.get("Date")) + 500);
      if (this.sending) return;
      showConnection("");
      if (asked === this.asked) await this.receive(html, { certain, withDrafts: true });
    } catch {
      if (!this.sending) showConnection("No connection. Trying again…");
    }
  },

  async catchUp() {
    const held = this.held;
    this.held = null;
    if (held) await this.receive(held);
    if (this.drafts.length) await this.refresh();
  },
};

on("htmx:after:swap", () => live.element && emit("painted"));
