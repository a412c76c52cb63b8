// Reading Mafia's news aloud, on a device that has been asked to.

import { controlOf, flag, on, say, showProblem, stored, the } from "./page.js";

// It is chosen for one table, so that next week's does not start talking.
export const narrationKey = () => `narrate ${the("#screen").dataset.code}`;
const isWanted = () => Boolean(stored("localStorage", narrationKey()));
const news = () => the("[data-step]").dataset.narration;

/** Android writes es_ES, and some still call Filipino tl. @param {string} tag */
const tongueOf = (tag) => tag.toLowerCase().split(/[-_]/)[0].replace(/^tl$/, "fil");

export function startNarration() {
  if (!window.speechSynthesis) return;
  speechSynthesis.getVoices(); // Chromium loads them only once it has been asked
  // WebKit drops all speech in a document until some has been asked for during a tap in it.
  let isUnlocked = false;
  let told = news();

  function speak(words = "") {
    const [{ lang }, voices] = [the("#frame"), speechSynthesis.getVoices()];
    const suited = voices.filter((each) => tongueOf(each.lang) === tongueOf(lang));
    const voice = suited.find((each) => each.default) ?? suited[0];
    speechSynthesis.cancel();
    // Some browsers list no voices, and still have an English one.
    if (!voice && (voices.length || lang !== "en")) {
      return showProblem(say("This device has no voice for this language, so it stays silent."));
    }
    const spoken = new SpeechSynthesisUtterance(words);
    speechSynthesis.speak(Object.assign(spoken, { lang: voice?.lang ?? lang }));
  }

  const askForATap = () => flag("silent", !(isUnlocked && isWanted()));
  askForATap();

  on("click", (event) => {
    const control = controlOf(event, "[data-narrate], [data-preference=narrate]");
    if (control)
      stored("localStorage", narrationKey(), control.type === "button" || control.checked);
    if (isWanted() && (control || !isUnlocked)) {
      speak(control ? news() || say("This device will narrate.") : "");
      isUnlocked = true;
    }
    askForATap();
  });
  on("painted", () => {
    if (news() && news() !== told && isWanted()) speak(news());
    told = news();
  });
}
