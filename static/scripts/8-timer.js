// The discussion timer runs on the server's clock, so that every phone agrees.
if (live.element) {
  let offset; // unknown until the server is heard, and a phone's own clock may be years out

  function tick() {
    const timer = $("[data-deadline]");
    if (!timer || offset === undefined) return;
    const left = Math.ceil(timer.dataset.deadline - (Date.now() + offset) / 1000);
    timer.textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time to vote";
  }

  on("server-time", ({ detail }) => {
    offset = detail - Date.now();
    tick();
  });
  on("painted", tick);
  setInterval(tick, 250);
}
