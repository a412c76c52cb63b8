// Handing a file to the phone. A download that passes through a service worker fails on iPhones,
// and one from a blob fails in their Home Screen apps, so a phone gets its share sheet if it can.
const A_MINUTE_MS = 60_000;

/** Whether it left. It did not if the share sheet was closed. @param {File} file */
export async function save(file) {
  const files = [file];
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files })) {
    const refusal = await navigator.share({ files }).catch((error) => error.name);
    if (!refusal || ["AbortError", "InvalidStateError"].includes(refusal)) return !refusal;
  }
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), A_MINUTE_MS);
  return true;
}

/** Takes over the download links of the framed page. @param {Window} frame */
export function saveDownloadsOf(frame) {
  frame.document.addEventListener("click", async (event) => {
    const link = /** @type {HTMLAnchorElement | null} */ (
      /** @type {Element} */ (event.target).closest("a[download]")
    );
    if (!link || event.defaultPrevented) return;
    event.preventDefault();
    const reply = await fetch(link.href);
    if (!reply.ok) return frame.location.assign(link.href); // which says why
    const named = /filename="?([^"]+)/.exec(reply.headers.get("Content-Disposition") ?? "");
    const blob = await reply.blob();
    const file = new File([blob], link.download || (named?.[1] ?? ""), { type: blob.type });
    if ((await save(file)) && link.dataset.onceSaved) {
      await fetch(link.dataset.onceSaved, { method: "POST" });
      frame.location.reload();
    }
  });
}
