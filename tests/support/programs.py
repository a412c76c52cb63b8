"""Programs that some tests need."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from run import BROWSERS
from tests.support.server import free_port

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def missing(program):
    pytest.skip(f"{program} is not installed")


def find_chromium(playwright):
    names = (os.environ.get("CHROMIUM", ""), *BROWSERS)
    found = (shutil.which(name) for name in (*names, playwright.chromium.executable_path))
    return next(filter(None, found), None)


class Postgres:
    """A cluster of its own on loopback, which a test may restart."""

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = debian[-1] if debian else shutil.which("initdb") or missing("PostgreSQL")
        self._programs, self.port, self._made = Path(initdb).parent, free_port(), 0
        self._folder = Path(tempfile.mkdtemp())
        if IS_ROOT:  # PostgreSQL refuses to run as root
            shutil.chown(self._folder, "postgres")
        self._run("initdb", "-D", "data", "-U", "tests", "-A", "trust", "-E", "UTF8", "--no-sync")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -c fsync=off"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "fast")

    def new_database(self):
        self._made += 1
        self._run("createdb", "-h", "127.0.0.1", "-p", self.port, "-U", "tests", f"t{self._made}")
        return f"postgresql://tests@127.0.0.1:{self.port}/t{self._made}"

    @contextmanager
    def pooled(self, url):
        """The same database, through PgBouncer."""
        program = shutil.which("pgbouncer", path=f"{os.defpath}:/usr/sbin") or missing("PgBouncer")
        port = free_port()
        (self._folder / "users").write_text('"tests" ""')
        (self._folder / "pool.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n[pgbouncer]\nlisten_port={port}\n"
            "listen_addr=127.0.0.1\nunix_socket_dir=\nauth_type=trust\nauth_file=users\n"
        )
        user = "postgres" if IS_ROOT else None
        with subprocess.Popen([program, "-q", "pool.ini"], cwd=self._folder, user=user) as pool:
            try:
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                pool.kill()

    def _run(self, program, *arguments):
        command = [self._programs / program, *map(str, arguments)]
        user = "postgres" if IS_ROOT else None
        subprocess.run(command, cwd=self._folder, user=user, check=True, stdout=subprocess.DEVNULL)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)
