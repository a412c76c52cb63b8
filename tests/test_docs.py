"""The docs name everything that is offered, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from companion.engine.fields import declared
from companion.games import CATALOGUE
from companion.settings import FLAGS, option_of

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}
API = PAGES[ROOT / "docs/api.md"]
# Only the app's own screens send these.
PRIVATE_ACTIONS = {"lend", "cover", "answer-shown"}


@pytest.mark.parametrize("name", FLAGS)
def test_every_setting_is_documented(name):
    assert f"| `{option_of(name)}` |" in PAGES[ROOT / "docs/hosting.md"]


@pytest.mark.parametrize("slug", CATALOGUE)
def test_every_option_and_action_is_documented(slug):
    game, rows = CATALOGUE[slug], "".join(re.findall(rf"^\| `{slug}` .*", API, re.MULTILINE))
    assert [name for name in declared(game.rules) if f"`{name}`" not in rows] == []
    assert {tag for tag in game.actions if not re.search(f"`{tag}[` ]", API)} <= PRIVATE_ACTIONS


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[page])
    assert [target for target in targets if not (page.parent / target).exists()] == []
