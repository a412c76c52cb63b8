// The live view. Phones kill streams without a word, so silence counts as failure.
// Where no stream can be had, the same retries amount to polling.
import { emit, on, showConnection, the } from "../ui/page.js";
import { digests } from "./screen.js";

const SILENCE_MS = 25_000; // the server pings every ten seconds
const OPENING_MS = 5000;
const RETRY_MS = 1500;

/** @param {import("./screen.js").Screen} screen */
export function followStream(screen) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let player = "";
  const seatShown = () => `${the("#you").dataset.player} ${the("#you").dataset.asking}`;

  /** @type {(ms: number, then: () => void) => void} */
  function wait(ms, then) {
    clearTimeout(timer);
    timer = setTimeout(then, ms);
  }

  function hangUp() {
    source?.close();
    clearTimeout(timer);
  }

  function recover() {
    hangUp();
    screen.refresh();
    wait(RETRY_MS, connect);
  }

  function heard() {
    if (!screen.sending) showConnection("");
    wait(SILENCE_MS, recover);
  }

  function connect() {
    hangUp();
    if (document.hidden) return; // browsers allow six streams to a host
    screen.listenAfresh();
    player = seatShown();
    source = new EventSource(`${screen.element.dataset.stream}&shown=${digests().join("+")}`);
    source.onmessage = ({ data }) => {
      heard();
      const [sum, ...lines] = data.split("\n");
      screen.hear(Number(sum), lines.join("\n"));
    };
    source.addEventListener("ping", ({ data }) => {
      emit("server-time", Number(data));
      wait(SILENCE_MS, recover);
    });
    source.onerror = recover;
    wait(OPENING_MS, recover);
  }

  on("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", recover);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", connect);
  // A stream shows the view of the cookie that it was opened with.
  on("painted", () => source && seatShown() !== player && connect());
}
