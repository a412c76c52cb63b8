// A player's own phone: the role that was in the address, covered until the key is held.
// A host may be on an earlier build than this page, so roles.py only ever adds to what it writes.
const KEY = `${location.pathname} role`;
const READING_MS = 8000;

/** @typedef {{you_are?: string, title: string, job: string, emblem?: string}} Face */
/** @typedef {[role: string | string[], name: string, partners: string[], match: number, deal: number, at: number]} Card */

const the = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Record<string, Face>} */
const faces = JSON.parse(the("faces").textContent);
const OWN = { you_are: the("you-are").textContent, emblem: the("emblem").getAttribute("d") ?? "" };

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

/** @param {Card} card */
function draw([role, name, partners, match, deal, at]) {
  const { you_are, title, job, emblem } = {
    ...OWN,
    ...(typeof role === "string" ? faces[role] : { title: role[0], job: role[1] }),
  };
  if (!title) throw new Error("This page does not know the role.");
  const time = new Date(at * 1000).toLocaleString("en-GB", {
    weekday: "long",
    hour: "2-digit",
    minute: "2-digit",
  });
  const texts = {
    player: name,
    deal: `Match ${match}${deal > 1 ? `, dealt again (${deal})` : ""} · ${time}`,
    status: "Shield the screen, then hold the button. Keep this tab open, to look again.",
    "you-are": you_are,
    title,
    partners: partners.join(", "),
    job,
  };
  for (const [id, text] of Object.entries(texts)) the(id).textContent = text;
  the("emblem").setAttribute("d", emblem);
  the("with-you").hidden = !partners.length;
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
    the("deal").textContent = "";
    the("status").textContent =
      "That code could not be read. Scan it again, or take the host’s phone.";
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
take();
