// Keeping a table's screen in step with the server, without undoing what is being entered.

import {
  emit,
  exchange,
  findAll,
  findFields,
  flag,
  on,
  say,
  showConnection,
  the,
} from "../ui/page.js";

const PATIENCE_MS = 5000;

export const currentStep = () => the("[data-step]").dataset.step ?? "";
export const drafts = () => findFields("[data-draft]").filter((field) => field.value);
const draftQuery = () =>
  String(new URLSearchParams(drafts().map(({ name, value }) => [name, value])));

/** Those of the regions on the page. The server sends only regions that are not among them. */
export const digests = () => findAll("[data-drawn]").map(({ dataset }) => dataset.drawn ?? "");
/** One number for the whole screen, as each event has. */
const sumShown = () => digests().reduce((sum, each) => sum + Number.parseInt(each || "0", 16), 0);

export class Screen {
  sending = false;
  /** The screen that the stream last told of, and that its next event starts from. */
  #heard = 0;
  #heardWhileSending = false;
  #asked = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.path = element.dataset.path;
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
    const mayBeBehind = this.#heardWhileSending && this.#heard !== sumShown();
    this.#heardWhileSending = false;
    emit("idle", null);
    if (mayBeBehind || drafts().length) this.refresh();
  }

  /** A new stream starts from the screen as it stands. */
  listenAfresh() {
    [this.#heard, this.#heardWhileSending] = [sumShown(), false];
  }

  /**
   * A stream can lag behind our own requests, and an old event could uncover a passed phone.
   * So an event is swapped in only if the page shows the one before it. Otherwise we ask.
   * @type {(sum: number, regions: string) => void}
   */
  hear(sum, regions) {
    const [before, shown] = [this.#heard, sumShown()];
    this.#heard = sum;
    if (this.sending) this.#heardWhileSending = true;
    else if (sum === shown) return;
    else if (before === shown && !drafts().length) this.paint(regions);
    else this.refresh();
  }

  /** Ask for the screen, with the sum of any dice or cards tapped so far. */
  async refresh() {
    if (this.sending) return;
    const [asked, query] = [++this.#asked, draftQuery()];
    const answer = await exchange(`${this.path}?${query}`, {}, digests(), PATIENCE_MS);
    if (answer?.reply.status === 404) return location.reload();
    if (asked !== this.#asked) return;
    showConnection(answer?.reply.ok ? "" : say("No connection. Trying again…"));
    if (!answer?.reply.ok) {
      return void setTimeout(() => asked === this.#asked && this.refresh(), 1500);
    }
    emit("server-time", Date.parse(answer.reply.headers.get("Date") ?? "") + 500);
    this.paint(answer.html, { query });
    if (query !== draftQuery()) this.refresh(); // a new step has cleared the drafts
  }

  /** @type {(regions: string, about?: {isOurs?: boolean, query?: string}) => void} */
  paint(regions, { isOurs = false, query = "" } = {}) {
    const step = currentStep();
    this.#asked++;
    emit("painting", null);
    // With no transition or delay, htmx has finished by the time that this returns.
    htmx.swap({
      text: regions,
      sourceElement: this.element,
      target: this.element,
      swap: "beforeend",
    });
    for (const field of findFields("[name=step]")) field.value = currentStep();
    const stepped = step !== currentStep();
    emit("painted", { stepped, overtaken: stepped && !isOurs });
    flag("unchecked", query !== draftQuery());
  }
}
