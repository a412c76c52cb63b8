// Marking what just happened: on screen, to screen readers, and by sound if this device wants it.
if (live.element) {
  const TUNES = { turn: [660], good: [660, 880], loss: [220], phase: [440, 330], win: [523, 659, 784, 1047] };
  // Narration is chosen for one table, so that next week's does not start talking.
  const keyOf = (name) => (name === "narrate" ? `narrate ${live.element.dataset.stream.split("/")[2]}` : name);
  const wants = (name) => Boolean(stored("localStorage", keyOf(name)));
  const facts = () => ({ ...$("[data-step]").dataset });
  let last = facts();
  let audio, flourish;

  function play(tune) {
    audio ??= new AudioContext();
    tune.forEach((frequency, index) => {
      const start = audio.currentTime + index * 0.11;
      const tone = new OscillatorNode(audio, { frequency });
      tone.connect(new GainNode(audio, { gain: 0.12 })).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.1);
    });
  }

  function narrate(words) {
    if (!words || !wants("narrate") || !window.speechSynthesis) return;
    speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en" }));
  }

  function keepInView() {
    const board = $("#board");
    const current = $(".winner") ?? $("[aria-current]", board);
    if (current) current.scrollIntoView({ block: "nearest" });
    else board.scrollTop = 0;
  }

  function markMoreBelow() {
    const { scrollHeight, scrollTop, clientHeight } = $("#board");
    document.documentElement.classList.toggle("more-below", scrollHeight - scrollTop - clientHeight > 24);
  }
  for (const name of ["painted", "scroll", "toggle", "change", "resize"]) addEventListener(name, markMoreBelow, true);

  function showPreferences() {
    for (const box of $$("[data-preference]")) box.checked = wants(box.dataset.preference);
  }

  on("painted", () => {
    const [before, now] = [last, (last = facts())];
    showPreferences();
    if (now.narration !== before.narration) narrate(now.narration);
    if (now.step === before.step || now.announce === undefined) return;
    $("#announcer").textContent = now.announce;
    keepInView();
    const isMyTurn = now.turn && now.turn !== before.turn && now.turn === $("#you").dataset.player;
    const cue = now.cue || (isMyTurn ? "turn" : "");
    document.body.dataset.flourish = cue;
    clearTimeout(flourish);
    flourish = setTimeout(() => delete document.body.dataset.flourish, 650);
    if (cue && wants("sound")) play(TUNES[cue]);
    if ((isMyTurn || cue === "win" || cue === "phase") && wants("vibrate")) navigator.vibrate?.(120);
  });

  on("change", ({ target }) => {
    if (!target.dataset.preference) return;
    stored("localStorage", keyOf(target.dataset.preference), target.checked);
    if (target.checked && target.dataset.preference === "narrate") narrate(last.narration ?? "This device will narrate.");
  });

  // Browsers start sound and speech only from a tap, and drop the wake lock when hidden.
  let wakeLock;
  async function stayAwake() {
    if (!wakeLock || wakeLock.released) wakeLock = await navigator.wakeLock?.request("screen").catch(() => {});
  }
  on("click", () => {
    if (wants("sound")) (audio ??= new AudioContext()).resume();
    stayAwake();
  });
  on("visibilitychange", stayAwake);

  on("click", async ({ target }) => {
    if (!target.matches("[data-countdown]:not([data-counting])")) return;
    const label = target.textContent;
    target.dataset.counting = "";
    for (const word of ["3", "2", "1", "Go!"]) {
      target.textContent = $("#announcer").textContent = word;
      if (wants("sound")) play(word === "Go!" ? TUNES.good : TUNES.turn);
      await pause(900);
    }
    target.textContent = label;
    delete target.dataset.counting;
  });

  showPreferences();
  stayAwake();
  markMoreBelow();
  if (last.turn) keepInView();
}
