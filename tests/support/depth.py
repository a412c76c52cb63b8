"""How much of a long, repetitive check to run: a sample that moves with the commit, or all."""

import os
import shutil
import subprocess

IN_FULL = bool(os.environ.get("IN_FULL"))
_HEAD = ("git", "rev-parse", "HEAD")
COMMIT = subprocess.run(_HEAD, capture_output=True, text=True).stdout if shutil.which("git") else ""


def sample(cases, turn, *, one_in):
    """Successive turns take different cases, and so do successive commits."""
    first = (turn + sum(COMMIT.encode())) % one_in
    return list(cases) if IN_FULL else list(cases)[first::one_in]
