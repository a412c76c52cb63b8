// This device's own text size, on top of whatever its browser is set to.
import { controlOf, findFields, flag, on, stored } from "./page.js";

const NARROWEST_IN_REM = 18; // below this, a screen no longer fits without scrolling

function apply() {
  const [root, size] = [document.documentElement, stored("localStorage", "text size") ?? "1"];
  root.style.setProperty("--text", size);
  const rem = Number.parseFloat(getComputedStyle(root).fontSize);
  flag("large", Math.min(innerWidth, innerHeight) / rem < NARROWEST_IN_REM);
  for (const choice of findFields("[data-text-size]")) choice.checked = choice.value === size;
}

export function keepTextSize() {
  apply();
  addEventListener("resize", apply);
  on("change", (event) => {
    const choice = controlOf(event, "[data-text-size]");
    if (!choice) return;
    stored("localStorage", "text size", choice.value);
    apply();
    choice.scrollIntoView({ block: "center" });
  });
}
