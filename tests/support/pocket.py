"""The pocket edition: a real build, a plain file server, and a phone that runs it."""

import gzip
import re
import shutil
import subprocess
import sys
import threading
from base64 import b64decode
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
from filelock import FileLock

from tests.support.programs import missing

# Unlike the other tests' host, this one counts as secure.
HOST_NAME = "pocket.localhost"
START_MS = 120_000
_FETCH = """async ([url, method, headers, body]) => {
  const reply = await fetch(url, { method, headers, body: body || undefined });
  const reader = new FileReader();
  reader.readAsDataURL(await reply.blob());
  await new Promise((resolve) => (reader.onload = resolve));
  return [reply.status, reader.result.split(",")[1]];
}"""


def built_in(folder):
    """Once, however many processes ask."""
    if not shutil.which("npm"):
        missing("npm")
    with FileLock(f"{folder}.lock"):
        if not (folder / "build.json").exists():
            subprocess.run([sys.executable, "-m", "companion", "pocket", folder], check=True)
    return folder


def packed_files(folder):
    """What `publish` was given."""
    [pack] = folder.glob("*/pack")
    name, files = pack.parent.name, {}
    for part in gzip.decompress(pack.read_bytes()).split(f"--pack-{name}".encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        path = re.search(r'name="([^"]+)"', head.decode())[1]
        if path == "LICENSES.txt" or not (folder / path).exists():
            files[path.replace(name, "{build}")] = content[:-2]
    return files


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder, *, under_a_path=True, port=0, host=HOST_NAME):
    """Gives the site's address. It sends no special header."""
    root = folder.parent if under_a_path else folder
    with ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=root)) as files:
        threading.Thread(target=files.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://{host}:{files.server_port}/" + f"{folder.name}/" * under_a_path
        finally:
            files.shutdown()


class PocketPage:
    """Stands in for a page. What the app draws is in the frame, and the thumb is on the shell."""

    def __init__(self, shell, address):
        self.shell, self.address, self.site = shell, address, f"{address}app"
        self.http = httpx.Client(transport=httpx.MockTransport(self._fetch), base_url=self.site)

    def open(self):
        self.shell.goto(self.address)
        return self.started()

    def started(self):
        self.shell.locator("#cover[hidden], #again:visible").wait_for(
            state="attached", timeout=START_MS
        )
        assert self.shell.locator("#cover").is_hidden(), self.shell.locator("#status").inner_text()
        return self

    def reload(self):
        self.shell.reload()
        self.started()

    def __getattr__(self, name):
        frame = self.shell.frame("app")
        return getattr(frame if hasattr(frame, name) else self.shell, name)

    def _fetch(self, request):
        """As the phone itself, which hosts every table, and so needs no token."""
        headers = {"Content-Type": request.headers.get("Content-Type", "")}
        asked = [str(request.url), request.method, headers, request.content.decode()]
        status, content = self.shell.evaluate(_FETCH, asked)
        return httpx.Response(status, content=b64decode(content))


def save_a_copy(page, target, label="Save a copy"):
    page.goto(f"{page.site}/data")
    with page.shell.expect_download() as download:
        page.get_by_role("link", name=label).tap()
    download.value.save_as(target)
    if label == "Save a copy":  # the page then loads again
        page.get_by_text("Last saved on").wait_for()
    return Path(target)


def offer_a_copy(page, file):
    page.goto(f"{page.site}/data")
    page.get_by_label("The copy", exact=True).set_input_files(file)
