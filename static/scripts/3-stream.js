// The live view. Phones kill streams without a word, so silence counts as failure.
// Where no stream can be had, the same retries amount to polling.
if (live.element) {
  const SILENCE = 25000; // the server pings every ten seconds
  const RETRY = 1500;
  let source, timer, player;

  const hangUp = () => {
    source?.close();
    clearTimeout(timer);
  };

  const wait = (ms, then) => {
    clearTimeout(timer);
    timer = setTimeout(then, ms);
  };

  const recover = () => {
    hangUp();
    live.refresh(true);
    wait(RETRY, connect);
  };

  function connect() {
    hangUp();
    // Browsers allow six streams to a host, so a hidden tab gives its own up.
    if (document.hidden) return;
    let certain = true;
    player = $("#you").dataset.player;
    source = new EventSource(live.element.dataset.stream);
    source.onmessage = ({ data }) => {
      if (!live.sending) showConnection("");
      live.receive(data, { certain });
      certain = false;
      wait(SILENCE, recover);
    };
    source.addEventListener("ping", ({ data }) => {
      emit("server-time", Number(data));
      wait(SILENCE, recover);
    });
    source.onerror = recover;
    wait(5000, recover);
  }

  on("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", recover);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", connect);
  // A stream shows the view of the cookie that it was opened with.
  on("painted", () => {
    if (source && $("#you").dataset.player !== player) {
      live.held = null;
      connect();
    }
  });
}
