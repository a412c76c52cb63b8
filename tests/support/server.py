"""The real server, as a process of its own on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx

# Mapped to loopback in the browser. Unlike localhost, it is not a secure context.
HOST_NAME = "table.test"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=15):
    """Wait until `check` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"still false after {seconds} seconds"
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, data, *flags, command=(sys.executable, "-m", "companion"), env=None):
        self.data, self.port = data, free_port()
        self.url, self.site = f"http://127.0.0.1:{self.port}", f"http://{HOST_NAME}:{self.port}"
        self.flags = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        self.flags += ["--data", str(data), "--public-url", self.site, *flags]
        self.command, self.env = command, os.environ | (env or {})
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=20)
        self.process = None

    def start(self):
        self.data.mkdir(parents=True, exist_ok=True)
        with (self.data / "output").open("w") as output:
            self.process = subprocess.Popen(
                [*self.command, *self.flags],
                stdout=output,
                stderr=output,
                cwd=self.data,
                env=self.env,
            )
        eventually(self._is_ready, 60)
        return self

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(15)

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return (self.data / "output").read_text(errors="replace")

    @property
    def owner_path(self):
        return re.search(r"/owner/\S+", self.output)[0]

    @contextmanager
    def stream(self, path, token=None):
        """The data of each event, as it comes. Pings are passed over."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with self.http.stream("GET", path, headers=headers) as response:
            assert response.status_code == 200
            yield read_events(response.iter_lines())

    def _is_ready(self):
        assert self.process.poll() is None, self.output
        try:
            return self.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.http.close()


def read_events(lines):
    event = []
    for line in lines:
        if line:
            event.append(line)
            continue
        if event and event[0].startswith("data:"):
            yield "\n".join(each.removeprefix("data: ") for each in event)
        event = []
