// A secret shows only while its button is held.
{
  const root = document.documentElement;
  let held, heldSince, timer;

  function reveal(button) {
    if (!held) heldSince = Date.now();
    held = button;
    root.classList.add("peeking");
  }

  function cover() {
    const button = held;
    held = null;
    clearTimeout(timer);
    root.classList.remove("peeking");
    if (button?.spoken) $("#announcer").textContent = button.spoken = "";
    // During the deal, letting go also says "I have seen it".
    const wasBrushed = button?.matches("[data-last-look]") && Date.now() - heldSince < 500;
    if (button?.isConnected && button.name && !wasBrushed) button.form.requestSubmit(button);
  }

  const isPeekKey = (event) => event.target.matches(".peek") && [" ", "Enter"].includes(event.key);

  on("pointerdown", ({ target }) => target.matches(".peek") && reveal(target));
  on("keydown", (event) => isPeekKey(event) && (event.preventDefault(), reveal(event.target)));
  on("keyup", (event) => isPeekKey(event) && (event.preventDefault(), cover()));
  for (const name of ["pointerup", "pointercancel", "visibilitychange"]) on(name, cover);
  addEventListener("blur", cover);
  // A new phase, deal or holder of the phone brings a new button, which must be pressed afresh.
  on("painted", () => held && !held.isConnected && cover());
  on("contextmenu", (event) => held && event.preventDefault());

  // A screen reader cannot hold a button. Its click has the secret read out, and nothing shown.
  on("click", (event) => {
    const button = event.target.closest(".peek");
    if (!button) return;
    event.preventDefault();
    if (event.detail) return;
    [held, heldSince] = [button, Date.now()];
    $("#announcer").textContent = button.spoken = $("#secret").textContent.replace(/\s+/g, " ");
    timer = setTimeout(cover, 8000);
  });
}
