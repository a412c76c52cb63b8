// Reading Mafia's news aloud, on a device that has been asked to.
import { controlOf, flag, on, stored, the } from "./page.js";

// It is chosen for one table, so that next week's does not start talking.
export const narrationKey = () => `narrate ${the("#screen").dataset.code}`;
const isWanted = () => Boolean(stored("localStorage", narrationKey()));
const news = () => the("[data-step]").dataset.narration;

export function startNarration() {
  if (!window.speechSynthesis) return;
  // WebKit drops all speech in a document until some has been asked for during a tap in it.
  let isUnlocked = false;
  let told = news();

  function speak(words = "") {
    speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en" }));
  }

  const askForATap = () => flag("silent", !(isUnlocked && isWanted()));
  askForATap();

  on("click", (event) => {
    const control = controlOf(event, "[data-narrate], [data-preference=narrate]");
    if (control)
      stored("localStorage", narrationKey(), control.type === "button" || control.checked);
    if (isWanted() && (control || !isUnlocked)) {
      speak(control ? news() || "This device will narrate." : "");
      isUnlocked = true;
    }
    askForATap();
  });
  on("painted", () => {
    if (news() && news() !== told && isWanted()) speak(news());
    told = news();
  });
}
