// Serves the cached files, and passes the app's requests to the shell. Browsers stop an idle
// service worker, so Python does not run here. They also replace this file whenever they like,
// so it must go on suiting the shells of earlier builds.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = worker.registration.scope;
// Other sites may lie under ours.
const OURS =
  /^(app\/|[0-9a-f]{12}\/|(index\.html|manifest\.json|icon\.png|LICENSES\.txt|role\.\w+|words\.js)?([?#]|$))/;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { url } = event.request;
  if (url.startsWith(SITE) && OURS.test(url.slice(SITE.length)))
    event.respondWith(answer(event.request));
});

/** @param {Request} request */
async function answer(request) {
  const { pathname, origin } = new URL(request.url);
  const path = (origin + pathname).slice(SITE.length);
  if (["", "index.html"].includes(path)) {
    return (await caches.match(SITE, { cacheName: SITE })) ?? fetch(request);
  }
  if (!path.startsWith("app/") || path.startsWith("app/assets/")) {
    return (await caches.match(SITE + path)) ?? fetch(request);
  }
  const isForeignForm = request.method !== "GET" && !request.referrer.startsWith(SITE);
  if (isForeignForm) return Response.redirect(SITE, 303);
  if (request.destination === "document") {
    const to = request.method === "GET" ? request.url.slice(`${SITE}app/`.length) : "";
    return Response.redirect(`${SITE}?${new URLSearchParams({ to })}`, 303);
  }
  return relay(request);
}

/** To every shell. Only the one that holds the data answers. @param {Request} request */
async function relay(request) {
  const { method, url } = request;
  const [body, windows] = await Promise.all([request.arrayBuffer(), worker.clients.matchAll()]);
  /** @type {import("./messages.js").Asked} */
  const asked = { method, url, headers: Object.fromEntries(request.headers), body };
  /** @type {import("./messages.js").Answer} */
  const reply = await new Promise((resolve) => {
    for (const shell of windows.filter((each) => !each.url.startsWith(`${SITE}app/`))) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      shell.postMessage(asked, [port2]);
    }
  });
  const onward = new Headers(reply.headers).get("Location");
  if (onward) return Response.redirect(new URL(onward, url), reply.status);
  return new Response(reply.body.length ? reply.body : null, reply);
}
