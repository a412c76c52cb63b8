// Marking what happens: on screen, to screen readers, and by sound if this device wants it.
import { narrationKey } from "./narration.js";
import { controlOf, find, findAll, findFields, flag, on, pause, stored, the } from "./page.js";

/** @type {Record<string, number[]>} */
const TUNES = {
  turn: [660],
  good: [660, 880],
  loss: [220],
  phase: [440, 330],
  win: [523, 659, 784, 1047],
};
/** @type {AudioContext | undefined} */
let audio;

const facts = () => ({ ...the("[data-step]").dataset });
const keyOf = (name = "") => (name === "narrate" ? narrationKey() : name);
const wants = (name = "") => Boolean(stored("localStorage", keyOf(name)));

/** @param {number[]} tune */
function play(tune) {
  if (!wants("sound")) return;
  audio ??= new AudioContext();
  for (const [index, frequency] of tune.entries()) {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    tone.connect(new GainNode(audio, { gain: 0.12 })).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.1);
  }
}

/** On a crowded felt, the crib makes way. */
function fitFelt() {
  const felt = the("#board");
  flag("crowded", false);
  flag("crowded", felt.scrollHeight > felt.clientHeight + 1);
}

function keepInView() {
  const [felt, current] = [the("#board"), find("#board [aria-current]")];
  const below = current ? current.offsetTop + current.offsetHeight - felt.clientHeight : 0;
  felt.scrollTop = Math.max(below, 0);
}

function announcement() {
  const lines = findAll("[data-announced]").map((each) => each.textContent.trim());
  return the("[data-step]").dataset.announce ?? lines.filter(Boolean).reverse().join(". ");
}

function markEntries() {
  let before = facts();
  let flourish = 0;
  on("painted", ({ detail: { stepped } }) => {
    const [was, now] = [before, facts()];
    before = now;
    if (!stepped || now.turnKey === undefined) return;
    the("#announcer").textContent = announcement();
    requestAnimationFrame(keepInView);
    const isMyTurn = now.turn && now.turn !== was.turn && now.turn === the("#you").dataset.player;
    const cue = now.cue || (isMyTurn ? "turn" : "");
    document.body.dataset.cue = cue;
    clearTimeout(flourish);
    flourish = setTimeout(() => delete document.body.dataset.cue, 650);
    if (cue) play(TUNES[cue]);
    if ((isMyTurn || cue === "win" || cue === "phase") && wants("vibrate"))
      navigator.vibrate?.(120);
  });
  if (before.turn) keepInView();
}

function keepPreferences() {
  flag("vibrates", "vibrate" in navigator && navigator.maxTouchPoints > 0);
  const show = () => {
    for (const box of findFields("[data-preference]")) box.checked = wants(box.dataset.preference);
  };
  show();
  on("painted", show);
  on("click", (event) => controlOf(event, "[data-narrate]") && show());
  on("change", (event) => {
    const box = controlOf(event, "[data-preference]");
    if (box) stored("localStorage", keyOf(box.dataset.preference), box.checked);
  });
}

/** Browsers start sound only from a tap, and drop the wake lock when hidden. */
function stayAwake() {
  /** @type {WakeLockSentinel | void} */
  let lock;
  async function ask() {
    if (!lock || lock.released) lock = await navigator.wakeLock?.request("screen").catch(() => {});
  }
  ask();
  on("visibilitychange", ask);
  on("click", () => {
    play([]);
    audio?.resume();
    ask();
  });
}

/** @param {Event} event */
async function countIn(event) {
  const button = controlOf(event, "[data-countdown]:not([data-counting])");
  if (!button) return;
  const label = button.textContent;
  button.dataset.counting = "";
  for (const word of ["3", "2", "1", "Go!"]) {
    button.textContent = the("#announcer").textContent = word;
    play(word === "Go!" ? TUNES.good : TUNES.turn);
    await pause(900);
  }
  button.textContent = label;
  delete button.dataset.counting;
}

/** The discussion timer runs on the server's clock: a phone's own may be years out. */
function runTimer() {
  let offset = Number.NaN;
  function tick() {
    const timer = find("[data-deadline]");
    if (!timer || Number.isNaN(offset)) return;
    const left = Math.ceil(Number(timer.dataset.deadline) - (Date.now() + offset) / 1000);
    const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    timer.textContent = left > 0 ? clock : (timer.dataset.whenUp ?? "");
  }
  on("server-time", ({ detail }) => {
    offset = detail - Date.now();
    tick();
  });
  on("painted", tick);
  setInterval(tick, 250);
}

export function startFeedback() {
  markEntries();
  keepPreferences();
  stayAwake();
  runTimer();
  on("click", countIn);
  fitFelt();
  document.fonts.ready.then(fitFelt);
  // Measuring waits for the frame, which lays the page out anyway.
  for (const name of ["painted", "toggle", "change", "resize"]) {
    addEventListener(name, () => requestAnimationFrame(fitFelt), true);
  }
}
