"""mypy reaches states, moments and views, and sees an action that has no handler."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SLIPS = {
    "companion/web/play/match_view.py": ("else state.turn", "else state.trun"),
    "companion/games/poker_dice/referee.py": (".state.last_hand", ".state.lsat_hand"),
    "companion/web/play/screens.py": ("options=shown.options", 'options=shown["optoins"]'),
    "companion/games/mafia/gate.py": ("case Deal() | Latecomer():", "case Deal():"),
}


@pytest.mark.thorough
def test_each_slip_fails_mypy(tmp_path):
    shadows = []
    for number, (file, (right, wrong)) in enumerate(SLIPS.items()):
        (shadow := tmp_path / f"{number}.py").write_bytes(
            (ROOT / file).read_bytes().replace(right.encode(), wrong.encode())
        )
        shadows += ["--shadow-file", file, shadow]
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--cache-dir",
        tmp_path,
        *shadows,
        "companion/web/play",
    ]
    command += ["companion/games"]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    faulted = re.findall(r"^(\S+):\d+: error", report, re.MULTILINE)
    assert {Path(file).as_posix() for file in faulted} == set(SLIPS), report
