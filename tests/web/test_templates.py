"""Every name in every template is a field of its page, or of what that holds."""

import re
from functools import cache
from types import SimpleNamespace
from typing import get_type_hints

import msgspec
import pytest
from bs4 import BeautifulSoup
from jinja2 import ChoiceLoader, DictLoader, nodes

from companion.games import CATALOGUE
from companion.pocket.bridge import Bridge
from companion.settings import RESOURCES
from companion.web.page import Page
from companion.web.play.match_view import MatchView
from companion.web.play.table_view import LobbyView
from tests.support.template_names import Reader


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """The pocket edition has every template of the server's, and a few more."""
    return Bridge(tmp_path_factory.mktemp("data"), "https://phone.test").app


def pages(kind=Page):
    for page in kind.__subclasses__():
        yield from [page] * hasattr(page, "template")
        yield from pages(page)


@cache
def narrowed(struct, **fields):
    return msgspec.defstruct(
        struct.__name__, [*(get_type_hints(struct) | fields).items()], module=struct.__module__
    )


def fields_for(page, game):
    """A page's fields, with the types that they have for this game."""

    def gives(function):
        return get_type_hints(function)["return"]

    state, options = gives(getattr(game, "show", game.view)), game.rules
    own = {
        "game": type(game),
        "state": state,
        "options": options,
        "match": narrowed(MatchView, state=state, options=options, preview=gives(game.preview)),
        "lobby": narrowed(LobbyView, options=options),
        "review": gives(game.review),
    }
    if game.checker and page.__name__ == "CheckerPage":
        own["answer"] = gives(game.checker.judge)
    return {name: own.get(name, kind) for name, kind in get_type_hints(page).items()}


def read_all(env, games):
    faults, read = set(), set()
    for game in games:
        reader = Reader(env, game.about.slug)
        for page in pages():
            for template in filter(None, (page.template, page.fragment)):
                named = template.format(game=SimpleNamespace(about=game.about))
                reader.page(named, fields_for(page, game))
        faults, read = faults | reader.faults, read | reader.read
    return faults, read


def test_every_name_stands_for_something(app):
    faults, read = read_all(app.jinja_env, CATALOGUE.values())
    assert sorted(faults) == []
    assert read == set(app.jinja_env.list_templates())


@pytest.mark.parametrize(
    "slip",
    [
        "stat",
        "state.trun",
        "match.optoins",
        "match.options.traget",
        "state.kept[0].dcie",
        "pads.from",
        "url_for('tables.acts')",
    ],
)
def test_a_slip_is_found_on_a_branch_that_never_runs(app, slip):
    play = "{% extends 'match/layout.html' %}{% block now %}{{ SLIP if false }}{% endblock %}"
    altered = DictLoader({"games/farkle/play.html": play.replace("SLIP", slip)})
    env = app.jinja_env.overlay(loader=ChoiceLoader([altered, app.jinja_env.loader]))
    [fault] = read_all(env, [CATALOGUE["farkle"]])[0]
    assert fault.split()[1] in slip


def test_no_template_builds_a_path_by_hand(app):
    env, by_hand = app.jinja_env, re.compile(r"""["']/\w*["'/?]|path }}/|path ~""")
    sources = {name: env.loader.get_source(env, name)[0] for name in env.list_templates()}
    found = {
        name: by_hand.findall(text.replace('rstrip("/")', "")) for name, text in sources.items()
    }
    assert {name: paths for name, paths in found.items() if paths and "/art." not in name} == {}


def test_every_colour_is_a_token():
    loose = re.compile(
        r"(?<=[ (\"])(?:#[0-9a-f]{3,8}(?=[ ,;)\"])|(?:rgb|hsl)a?\(|white(?=;)|black(?=;))"
    )
    files = [*RESOURCES.glob("static/styles/**/*.css"), *RESOURCES.glob("templates/**/*.html")]
    found = {path.name: loose.findall(path.read_text("utf-8")) for path in files}
    assert [name for name, colours in found.items() if colours] == ["tokens.css"]


def test_every_sentence_is_marked_for_translation(app):
    """Whatever a template prints by itself is markup, and has no word between its tags."""
    env, unmarked = app.jinja_env, {}
    for name in env.list_templates():
        tree = env.parse(env.loader.get_source(env, name)[0])
        markup = "".join(each.data for each in tree.find_all(nodes.TemplateData))
        page = BeautifulSoup(markup, "html.parser")
        labels = [tag.get(key, "") for tag in page() for key in ("aria-label", "placeholder")]
        unmarked[name] = re.findall(r"[A-Z][a-z]+(?: [a-z]+)*", " ".join([page.text, *labels]))
    assert {name: words for name, words in unmarked.items() if words} == {
        "base.html": ["Table", "Companion"]
    }
