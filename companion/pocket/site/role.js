// A player's own phone: the role that was in the address, covered until the key is held.
// A host may be on an earlier build than this page, so roles.py only ever adds to what it writes.
import { language, say } from "./words.js";

const KEY = `${location.pathname} role`;
const READING_MS = 8000;

/** @typedef {{you_are: string, title: string, job: string, emblem: string}} Face */
/** @typedef {[role: string | [title: string, described: string, job: string], name: string, partners: string[], match: number, deal: number, at: number]} Card */

const the = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Record<string, Face>} */
const faces = JSON.parse(the("faces").textContent);
const OWN_EMBLEM = the("emblem").getAttribute("d") ?? "";

/** Undoes `_scrambled` in roles.py. @type {(fragment: string) => Card} */
function read(fragment) {
  const binary = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  let noise = new DataView(bytes.buffer).getUint32(0);
  const plain = bytes.slice(4).map((byte) => {
    noise = (noise * 1_664_525 + 1_013_904_223) % 2 ** 32;
    return byte ^ (noise >>> 24);
  });
  return JSON.parse(new TextDecoder().decode(plain));
}

/** What a table made up stays as it was typed. @type {(role: Card[0]) => Face} */
function faceOf(role) {
  if (typeof role !== "string") {
    const [title, described, job] = role;
    return {
      you_are: say("Your role is"),
      title,
      job: `${described} ${say(job)}`,
      emblem: OWN_EMBLEM,
    };
  }
  const { you_are, title, job, emblem } = faces[role];
  return { you_are: say(you_are), title: say(title), job: say(job), emblem };
}

/** @param {Card} card */
function draw([role, name, partners, match, deal, at]) {
  const { you_are, title, job, emblem } = faceOf(role);
  const time = new Date(at * 1000).toLocaleString(language(), {
    weekday: "long",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
  const which =
    deal > 1
      ? say("Match {match}, dealt again ({deal})", { match, deal })
      : say("Match {match}", { match });
  write({
    player: name,
    deal: `${which} · ${time}`,
    status: say("Shield the screen, then hold the button. Keep this tab open, to look again."),
    "you-are": you_are,
    title,
    partners: new Intl.ListFormat(language()).format(partners),
    job,
  });
  the("emblem").setAttribute("d", emblem);
  the("with-you").hidden = !partners.length;
}

/** @param {Record<string, string>} texts by their elements' ids */
function write(texts) {
  for (const [id, text] of Object.entries(texts)) the(id).textContent = text;
}

/** Takes the role out of the address. It lasts for this tab, where the browser allows that. */
function take() {
  let fragment = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  try {
    fragment ||= sessionStorage.getItem(KEY) ?? "";
    sessionStorage.setItem(KEY, fragment);
  } catch {}
  uncover(false);
  the("keys").hidden = true;
  if (!fragment) return;
  try {
    draw(read(fragment));
    the("keys").hidden = false;
  } catch {
    write({
      deal: "",
      status: say("That code could not be read. Scan it again, or take the host’s phone."),
    });
  }
}

/** @param {boolean} isHeld */
function uncover(isHeld) {
  [the("secret").hidden, the("back").hidden] = [!isHeld, isHeld];
}

the("peek").addEventListener("pointerdown", () => uncover(true));
the("peek").addEventListener("keydown", ({ key }) => uncover([" ", "Enter"].includes(key)));
const endings = ["pointerup", "pointercancel", "keyup", "blur", "pagehide", "visibilitychange"];
for (const name of endings) addEventListener(name, () => uncover(false));
addEventListener("contextmenu", (event) => event.preventDefault());
// A screen reader cannot hold a button, so it has its own, which shows nothing on the screen.
the("read-out").addEventListener("click", () => {
  const lines = [...the("secret").querySelectorAll(":is(p, h2):not([hidden])")];
  the("announcer").textContent = lines.map((line) => line.textContent).join(" ");
  setTimeout(() => the("announcer").replaceChildren(), READING_MS);
});
addEventListener("hashchange", take);
document.title = [say("Your role"), "Table Companion"].join(" · ");
write({
  status: say("No role is here. Scan the code on the host’s phone."),
  "with-you-label": say("With you:"),
  peek: say("Hold to peek"),
  "read-out": say("Read the secret to me"),
});
take();
