// Runs the app in Pyodide, one request at a time. What a request changed is stored before it is answered.
import { Folder } from "./folder.js";
import { Displaced, Hold } from "./storage.js";

/** @typedef {import("./messages.js").Asked} Asked */

const here = (/** @type {string} */ path) => new URL(path, import.meta.url).href;
const tell = (/** @type {import("./messages.js").News} */ news) => postMessage(news);

/** @param {unknown} error */
function whyNotStored(error) {
  return error instanceof Error && error.name === "QuotaExceededError" ? "full" : "failed";
}

async function start() {
  // Pyodide tells an iPad from a Mac by this, which a worker lacks. The shell sends it as our name.
  Object.defineProperty(navigator, "maxTouchPoints", { value: Number(self.name) });
  const [python, app, [hold, blocks]] = await Promise.all([
    import(here("pyodide.mjs")).then(({ loadPyodide }) => loadPyodide({ indexURL: here("./") })),
    fetch(here("app.zip")).then((reply) => reply.arrayBuffer()),
    Hold.take().then(async (hold) => /** @type {const} */ ([hold, await hold.read()])),
  ]);
  python.unpackArchive(app, "zip", { extractDir: "/app" });
  python.runPython("import sys; sys.path.insert(0, '/app')");
  const folder = new Folder(python.FS);
  folder.fill(blocks);
  const bridge = python.pyimport("companion.pocket.bridge").on_the_phone(here("../app"));

  async function store() {
    const changes = folder.changes();
    if (changes.length) await hold.write(changes);
    folder.markStored();
  }

  /** @type {(asked: Asked) => import("./messages.js").Answer} */
  function ask({ method, url, headers, body }) {
    const reply = bridge.relay(method, url, headers, body);
    const [status, fields, content] = reply.toJs();
    reply.destroy();
    return { status, headers: fields, body: content };
  }

  await store();
  tell({ kind: "ready", isPlaying: bridge.is_playing() });
  return async (/** @type {Asked} */ asked) => {
    const answer = ask(asked);
    try {
      await store();
      return answer;
    } catch (error) {
      if (error instanceof Displaced) throw error;
      bridge.close();
      folder.fill(await hold.read());
      bridge.open();
      return ask({ ...asked, headers: { ...asked.headers, "not-stored": whyNotStored(error) } });
    }
  };
}

/** @param {Error} error */
function giveUp(error) {
  console.error(error);
  const cause =
    error.name === "QuotaExceededError" ? "the phone’s storage is full." : error.message;
  // Python's last line names the fault.
  const lastLine = cause.trim().replace(/^.*\n/s, "");
  tell(error instanceof Displaced ? { kind: "displaced" } : { kind: "failed", cause: lastLine });
  return new Promise(() => {});
}

let turn = start().catch(giveUp);
addEventListener("message", ({ data, ports: [port] }) => {
  turn = turn.then(async (answer) => {
    port.postMessage(await answer(data).catch(giveUp));
    return answer;
  });
});
