// Forms go out one at a time, each with an id, and are sent again until the server answers.

import {
  emit,
  exchange,
  find,
  flag,
  on,
  pause,
  say,
  showConnection,
  showProblem,
  stored,
} from "../ui/page.js";
import { awaitAnswer } from "../ui/taps.js";
import { digests } from "./screen.js";

const TRY_AGAIN = [408, 502, 503, 504];
const PATIENCE_MS = 6000;

/**
 * @typedef {object} Post
 * @property {string} url
 * @property {string} body
 * @property {string | null} step the step that it was made for
 * @property {boolean} [follows] it may be made while the entries before it are unanswered
 * @property {boolean} [isEntry] it is for the match's log, and outlasts a reload
 * @property {boolean} [covers] the phone may be handed over as soon as it is sent
 */
/** @typedef {{accepted: boolean, html: string | null, reason: string, nextStep: string | null}} Answer */

/** The queue. It knows no DOM and no network. */
export class Outbox {
  /** @type {Post[]} */
  posts = [];

  /**
   * @param {object} world
   * @param {(post: Post) => Promise<Answer>} world.deliver
   * @param {(post: Post, answer: Answer, withdrawn: Post[]) => unknown} world.onAnswer
   * @param {() => unknown} world.onChange
   */
  constructor(world) {
    this.world = world;
  }

  /** @param {Post} post */
  add(post) {
    this.posts.push(post);
    this.world.onChange();
    if (this.posts.length === 1) this.#sendAll();
  }

  async #sendAll() {
    for (let [post] = this.posts; post; [post] = this.posts) {
      const { step } = post;
      const answer = await this.world.deliver(post);
      const followers = () => this.posts.slice(1).filter((each) => each.follows);
      // Entries behind a refused one were meant for the turns after it.
      const withdrawn = answer.accepted || !post.isEntry ? [] : followers();
      await this.world.onAnswer(post, answer, withdrawn);
      for (const each of followers()) {
        if (answer.nextStep && each.step === step) each.step = answer.nextStep;
      }
      this.posts = this.posts.slice(1).filter((each) => !withdrawn.includes(each));
      this.world.onChange();
    }
  }
}

/** @type {(post: Post) => Promise<Answer>} */
async function deliver({ url, body, step, follows }) {
  const request = {
    method: "POST",
    keepalive: true, // a choice made just before leaving the page still arrives
    body: new URLSearchParams(step ? `${body}&step=${step}` : body),
  };
  for (let tries = 0; ; tries++) {
    const { reply, html = "" } = (await exchange(url, request, digests(), PATIENCE_MS)) ?? {};
    const reason = JSON.parse(reply?.headers.get("HX-Trigger") ?? "{}").refused?.message;
    if (reply && !TRY_AGAIN.includes(reply.status)) {
      showConnection("");
      const isOurs = reply.ok || reason; // and not a proxy's page
      return {
        accepted: reply.ok,
        html: isOurs ? html : null,
        reason: reason ?? say("The server did not take that ({status}).", { status: reply.status }),
        nextStep: reply.headers.get("Next-Step"),
      };
    }
    const told = [
      reason ?? say("No connection."),
      say("Your entry is kept, and will be sent again."),
    ];
    if (follows) told.push(say("Any more go in after it, in turn."));
    showConnection(told.join(" "));
    await pause(Math.min(300 * 2 ** tries, 2000));
  }
}

/** @type {(request: HtmxRequest) => Post} */
function postFor({ action, body, form, submitter }) {
  const fields = new URLSearchParams(/** @type {any} */ (body));
  const isEntry = form.matches("[data-entry]");
  const isCover = Boolean(submitter?.matches("[data-covers]"));
  const step = isCover ? null : fields.get("step"); // covering must never be refused as late
  fields.delete("step");
  if (isEntry) fields.set("id", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  const follows = isEntry && Boolean(find("[data-chain]")) && !form.matches("[data-once]");
  const covers = isCover || Boolean(find("[data-lent]"));
  return { url: action, body: String(fields), step, follows, isEntry, covers };
}

/** @param {number} count */
function notSent(count) {
  if (!count) return "";
  const one = say("The entry after it was not sent.");
  const several = say("The {count} entries after it were not sent.", { count });
  return ` ${count === 1 ? one : several}`;
}

/** htmx gathers each form, and the outbox sends it. @param {import("./screen.js").Screen} screen */
export function sendForms(screen) {
  const key = `outbox ${screen.path}`;
  /** @type {WeakMap<Post, HtmxRequest>} */
  const requests = new WeakMap();

  const outbox = new Outbox({
    deliver,
    onAnswer(post, { accepted, html, reason }, withdrawn) {
      for (const each of [post, ...withdrawn]) {
        requests.get(each)?.submitter?.removeAttribute("aria-busy");
      }
      if (html !== null) screen.paint(html, { isOurs: accepted });
      if (!accepted) showProblem(reason + notSent(withdrawn.length));
      const request = requests.get(post);
      if (request) emit("answered", { request, accepted });
    },
    onChange() {
      const { posts } = outbox;
      stored(
        "sessionStorage",
        key,
        posts.filter((each) => each.isEntry),
      );
      flag(
        "covering",
        posts.some((each) => each.covers),
      );
      flag(
        "unsent",
        posts.some((each) => each.isEntry),
      );
      awaitAnswer(posts.length > 0);
      screen.setSending(posts.length > 0);
    },
  });

  on("htmx:config:request", (event) => {
    const { request } = event.detail.ctx;
    if (request?.method !== "POST") return;
    event.preventDefault();
    const suitsOnlyThisStep = request.form.matches("[data-chain] [data-once]");
    if (suitsOnlyThisStep && outbox.posts.some((each) => each.isEntry)) {
      return showProblem(say("The last entry is still being sent. Enter this one once it shows."));
    }
    const post = postFor(request);
    requests.set(post, request);
    request.submitter?.setAttribute("aria-busy", "true");
    outbox.add(post);
    emit("sent", request);
  });

  for (const post of stored("sessionStorage", key) ?? []) outbox.add(post);
}
