"""The docs name everything that is offered, and their links lead somewhere."""

import re
import tomllib
from itertools import chain
from pathlib import Path
from typing import get_type_hints

import pytest
from msgspec import Struct
from packaging.requirements import Requirement

from companion.engine.fields import declared
from companion.games import CATALOGUE
from companion.settings import FLAGS, option_of
from companion.web.api import structs

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))
}
API = PAGES[ROOT / "docs/api.md"]
# Only the app's own screens send these.
PRIVATE_ACTIONS = {"lend", "cover", "answer-shown", "back", "close-seats", "code-shown", "discard"}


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


def promised_fields(module):
    structs = [each for each in vars(module).values() if isinstance(each, type(Struct))]
    return {name for struct in structs for name in struct.__struct_encode_fields__}


def test_every_field_of_the_apis_structs_is_documented():
    fields = promised_fields(structs)
    assert [name for name in fields if not re.search(rf"[`\"{{ .]{name}[`\",}}]", API)] == []


@pytest.mark.parametrize("slug", CATALOGUE)
def test_the_state_that_a_game_promises_is_the_one_documented(slug):
    game = CATALOGUE[slug]
    shown = get_type_hints(getattr(game, "show", game.view))["return"]
    promised = [each.__struct_fields__ for each in shown.__mro__ if each.__name__ == "Promised"]
    row = re.search(rf"^\| `{slug}` \|.*\|.*\|(.*)\|$", API, re.MULTILINE)
    text = row[1] if row else API.partition("`state` has")[2].partition("\n\n")[0]
    text = re.sub(r"\([^)]*\)|: by player.*", "", text)
    assert set(re.findall(r"`(\w+)`", text)) == set(*promised)


def test_the_lock_pins_every_dependency_to_a_version_that_the_project_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"].values()
    pins = re.findall(r"^([\w.-]+)==(\S+)", (ROOT / "requirements.lock").read_text(), re.MULTILINE)
    for wanted in map(Requirement, chain(project["dependencies"], *extras)):
        versions = [version for name, version in pins if name == wanted.name]
        assert versions, wanted
        assert all(version in wanted.specifier for version in versions), wanted
