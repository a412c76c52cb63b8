"""The last release, run beside today's code so that both meet the same noise."""

import subprocess
import sys
from pathlib import Path
from shutil import unpack_archive
from typing import Any

from tests.support.server import Server

COMMIT = "d5f2a33"
_ITS_OWN = ("rcssmin", "rjsmin")  # dependencies that today's code does not have


def last_release(folder: Path) -> Any:
    """Its server, with today's dependencies."""
    archive, source = folder / f"{COMMIT}.zip", folder / COMMIT
    subprocess.run(
        ["git", "archive", "-o", archive, COMMIT],
        cwd=Path(__file__).parent.parent.parent,
        check=True,
    )
    unpack_archive(archive, source)
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "-t", source, *_ITS_OWN], check=True
    )
    return Server(folder / "release", "--rate-limits", "off", env={"PYTHONPATH": str(source)})
