// Which build this phone runs. Each has a cache of its own, and one more cache holds the page that
// names the build in use, so an update is a single write. Every build reads later ones' packs.
export const SITE = new URL("../", import.meta.url).href;
const OWN = new URL("./", import.meta.url).href;
const WAITING = `${SITE}?waiting`;

/**
 * It fails unless the pack is whole, by gzip's checksum.
 * @type {(folder: string, name: string, onBytes: (count: number) => void) => Promise<FormData>}
 */
async function fetchPack(folder, name, onBytes) {
  const { ok, body, status } = await fetch(`${folder}pack`);
  if (!ok || !body) throw new Error(`the host answered ${status}`);
  const counting = new TransformStream({
    transform(piece, onward) {
      onBytes(piece.length);
      onward.enqueue(piece);
    },
  });
  const unzipped = body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": `multipart/form-data; boundary=pack-${name}` };
  return new Response(await new Response(unzipped).arrayBuffer(), { headers }).formData();
}

/** Leaves the host's build waiting, unless this phone has it. @param {(share: number) => void} onProgress */
export const download = (onProgress) =>
  navigator.locks.request(SITE, async () => {
    const latest = await fetch(`${SITE}build.json`, { cache: "no-store" });
    const { name, bytes, format = 0 } = await latest.json();
    // An older build could not open data that this one has migrated.
    if (format < Number(document.documentElement.dataset.format)) return;
    const [folder, pages] = [`${SITE}${name}/`, await caches.open(SITE)];
    const names = async (/** @type {string} */ page) =>
      (await (await pages.match(page))?.text())?.includes(name);
    if (await names(WAITING)) return;
    await pages.delete(WAITING);
    for (const cache of await caches.keys()) {
      const isOurs = cache.startsWith(SITE) && /^[0-9a-f]{12}\/$/.test(cache.slice(SITE.length));
      if (isOurs && cache !== OWN) await caches.delete(cache);
    }
    if (await names(SITE)) return;

    let received = 0;
    const files = await fetchPack(folder, name, (count) => {
      received += count;
      onProgress(received / bytes);
    });
    const cache = await caches.open(folder);
    await Promise.all([...files].map(([path, file]) => cache.put(SITE + path, new Response(file))));
    await pages.put(WAITING, new Response(files.get("index.html")));
  });

/** Whether there was one. It runs from the next load. */
export const takeWaitingBuild = () =>
  navigator.locks.request(SITE, { ifAvailable: true }, async (isOurTurn) => {
    const pages = await caches.open(SITE);
    const page = isOurTurn && (await pages.match(WAITING));
    if (!page) return false;
    await pages.put(SITE, page);
    return pages.delete(WAITING);
  });

export const isUpdateWaiting = async () =>
  Boolean(await caches.match(WAITING, { cacheName: SITE }));

/** Whether the build that is running is all in this browser's own cache. */
export const needsNoSignal = async () =>
  Boolean(await caches.match(`${OWN}app.zip`, { cacheName: OWN }));

export const isInstalled = async () => Boolean(await caches.match(SITE, { cacheName: SITE }));
