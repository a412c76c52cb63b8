"""The first release, run beside today's code so that both meet the same noise."""

import subprocess
from pathlib import Path
from shutil import unpack_archive
from typing import Any

from tests.support.server import Server

COMMIT = "caa4920"


def first_release(folder: Path) -> Any:
    """Its server, with today's dependencies."""
    archive, source = folder / f"{COMMIT}.zip", folder / COMMIT
    subprocess.run(
        ["git", "archive", "-o", archive, COMMIT],
        cwd=Path(__file__).parent.parent.parent,
        check=True,
    )
    unpack_archive(archive, source)
    return Server(folder / "release", "--rate-limits", "off", env={"PYTHONPATH": str(source)})
