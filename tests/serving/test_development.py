"""Working on a copy of the project: adding a game by the guide, --reload, and the workflow."""

import json
import re
import shutil
import subprocess
import textwrap
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from bs4 import BeautifulSoup

from tests.support.phone import Phone
from tests.support.programs import missing
from tests.support.server import Server, eventually

ROOT = Path(__file__).parents[2]


@pytest.fixture
def copy(tmp_path):
    for folder in ("companion", "templates", "static"):
        shutil.copytree(ROOT / folder, tmp_path / "copy" / folder)
    return tmp_path / "copy"


def edit(file, old, new):
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode(), 1))


def page_unless_cut_off(phone):
    with suppress(httpx.TransportError):
        return phone.page().text
    return ""


def serving(copy, *flags):
    return Server(copy.parent / "data", *flags, env={"PYTHONPATH": str(copy)})


def test_the_guides_pig_plays(copy):
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").partition("Take Pig")[2]
    code, screen = map(textwrap.dedent, re.findall(r"```\w+\n(.*?) *```", text, re.DOTALL))
    (templates := copy / "templates/games/pig").mkdir()
    (copy / "companion/games/pig.py").write_text(code, encoding="utf-8")
    (templates / "play.html").write_text(screen, encoding="utf-8")
    (templates / "art.html").write_text("")
    (templates / "rules.html").write_text('{% extends "reference/rulebook.html" %}')
    edit(copy / "companion/games/__init__.py", '"speed",', '"speed", "pig",')
    with serving(copy) as server:
        host = Phone.host(server.http)
        assert host.submit("/setup", game="pig").status_code == 303
        assert "Points to win" in host.page().text
        host.start("pig", target=10)
        for wanted in [*({"type": "roll", "die": die} for die in (6, 1, 6, 5)), {"type": "hold"}]:
            buttons = BeautifulSoup(host.page().text, "html.parser").select("[name=do]")
            assert wanted in [json.loads(button["value"]) for button in buttons]
            assert host.submit("/actions", do=json.dumps(wanted)).status_code == 303
        assert (host.match["winners"], host.match["log"][-1]["text"]) == ([2], "Ben scored 11")
        for path in ("", "/screen", "/matches/1", "/history"):
            assert "First to 10" in host.page(path).text
        for path in ("/rules/pig", "/matches/1/entries/1", "/games"):
            assert host.page(path).status_code == 200
        assert host.act("undo")["state"] == {"at_stake": 11}


def test_reload_picks_up_code_templates_and_styles(copy):
    with serving(copy, "--reload") as server:
        try:
            host = Phone.host(server.http)
            host.start("beetle")
            assert "Changed" not in host.page().text
            edit(copy / "templates/macros/pieces.html", "#die-", "#Changed-")
            edit(copy / "static/styles/components/keys.css", "{", "{ --changed: 1;")
            page = host.page().text
            assert "Changed" in page
            styles = BeautifulSoup(page, "html.parser").select_one("[rel=stylesheet]")["href"]
            assert "--changed" in server.http.get(styles).text

            edit(copy / "companion/games/beetle/referee.py", '"Beetle"', '"Scarab"')
            eventually(lambda: "Scarab" in page_unless_cut_off(host), 30)
        finally:
            assert server.stop() == 0


def test_the_workflow_that_publishes_the_pocket_edition_passes_actionlint():
    program = shutil.which("actionlint") or missing("actionlint")
    workflow = ROOT / ".github/workflows/pocket.yml"
    checked = subprocess.run([program, workflow], capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")
