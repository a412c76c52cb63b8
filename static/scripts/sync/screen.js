// Keeping a table's screen in step with the server, without undoing what is being entered.
import { emit, exchange, findAll, findFields, flag, on, showConnection, the } from "../ui/page.js";

const PATIENCE_MS = 5000;

// A crib has many elements. The morph leaves it alone, so it need not be parsed again.
const SKIPPED_SECTION = /(<section id="([^"]+)"[^>]* hx-morph-skip>).*?(?=<\/section>)/gs;
/** @type {(whole: string, openingTag: string, id: string) => string} */
const emptiedIfShown = (whole, openingTag, id) =>
  document.getElementById(id) ? openingTag : whole;

export const currentStep = () => the("[data-step]").dataset.step;
export const drafts = () => findFields("[data-draft]").filter((field) => field.value);
const draftQuery = () =>
  String(new URLSearchParams(drafts().map(({ name, value }) => [name, value])));

export class Screen {
  sending = false;
  /** The HTML on the glass, and what that was when the stream opened. */
  #shown = "as loaded";
  #shownAtOpening = "";
  /** The stream's latest. @type {string | null} */
  #heard = null;
  #heardWhileSending = false;
  #asked = 0;
  /** @type {HtmxApi | undefined} */
  #htmx;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.path = element.dataset.path;
    htmx.registerExtension("screen", { init: (api) => (this.#htmx = api) });
    on("input", ({ target }) => {
      if (!(target instanceof Element && target.matches("[data-draft]"))) return;
      flag("unchecked", true);
      this.refresh();
    });
  }

  /** @param {boolean} sending whether anything of ours is unanswered */
  setSending(sending) {
    this.sending = sending;
    this.#asked++; // an answer still on its way would be older than ours
    if (sending) return;
    const mayBeBehind = this.#heardWhileSending && this.#heard !== this.#shown;
    this.#heardWhileSending = false;
    emit("idle", null);
    if (mayBeBehind || drafts().length) this.refresh();
  }

  /** A new stream begins with the screen as it stands, so what the last one said is void. */
  listenAfresh() {
    [this.#heard, this.#heardWhileSending, this.#shownAtOpening] = [null, false, this.#shown];
  }

  /** It begins with the screen that we said we had, and so did not send it. */
  hearLevel() {
    this.#heard = this.#shownAtOpening;
  }

  /**
   * A stream can lag behind our own requests, and an old event could uncover a passed phone.
   * So an event is shown only if the one before it is on the glass. Otherwise we ask.
   * @param {string} html
   */
  hear(html) {
    const isLevel = this.#heard === null || this.#heard === this.#shown;
    this.#heard = html;
    if (this.sending) this.#heardWhileSending = true;
    else if (isLevel && !drafts().length) this.paint(html);
    else if (html !== this.#shown) this.refresh();
  }

  /** Ask for the screen, with the sum of any dice or cards tapped so far. */
  async refresh() {
    if (this.sending) return;
    const [asked, query] = [++this.#asked, draftQuery()];
    const answer = await exchange(`${this.path}?${query}`, {}, PATIENCE_MS);
    if (answer?.reply.status === 404) return location.reload();
    const html = answer?.reply.ok && answer.html;
    if (asked !== this.#asked) return;
    showConnection(html ? "" : "No connection. Trying again…");
    if (!html) return void setTimeout(() => asked === this.#asked && this.refresh(), 1500);
    emit("server-time", Date.parse(answer.reply.headers.get("Date") ?? "") + 500);
    this.paint(html, { query });
    if (query !== draftQuery()) this.refresh(); // a new step has cleared the drafts
  }

  /** @type {(html: string, about?: {isOurs?: boolean, query?: string}) => void} */
  paint(html, { isOurs = false, query = "" } = {}) {
    const step = currentStep();
    this.#shown = html;
    this.#asked++;
    emit("painting", null);
    this.#morph(html);
    const stepped = step !== currentStep();
    emit("painted", { stepped, overtaken: stepped && !isOurs });
    flag("unchecked", query !== draftQuery());
  }

  /** `htmx.swap` does much more than any screen needs. @param {string} html */
  #morph(html) {
    const parsed = document.createElement("template");
    parsed.innerHTML = html.replace(SKIPPED_SECTION, emptiedIfShown);
    this.#htmx?.morph(this.element, parsed.content, true);
    for (const added of findAll("[hx-post]:not([data-htmx-powered])")) htmx.process(added);
  }
}
