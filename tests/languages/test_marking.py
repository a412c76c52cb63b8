"""Nothing that the rules say is left in English, and nothing that they keep is in a language."""

import ast
import random
import re
from contextlib import suppress

import pytest

from companion import languages
from companion.engine.game import Circumstances, Viewer
from companion.engine.language import speaking
from companion.engine.refusals import Refusal
from companion.games import CATALOGUE
from scripts.languages import KEYWORDS, ROOT
from tests.support import pseudo
from tests.support.match import HOST, NAMES, plain, spell_out
from tests.support.random_play import random_action, random_match

_PROSE = re.compile(r"[A-Za-z’]{2,}[,.:]? [a-z]{2,}|^[A-Z][a-z]{2,}$")
_NEVER_SHOWN = ("TypeError", "TypeVar", "ParamSpec", "compile")


def unmarked_in(source):
    """Text that reads like English, and is given to none of the calls that mark it."""

    def within(node):
        name = isinstance(node, ast.Call) and getattr(
            node.func, "id", getattr(node.func, "attr", "")
        )
        if isinstance(node, ast.Constant) and _PROSE.search(str(node.value)):
            yield from [node.value] * isinstance(node.value, str)
        for field, value in ast.iter_fields(node):
            is_marked = field == "args" and name in (*KEYWORDS, *_NEVER_SHOWN)
            is_docstring = isinstance(node, ast.Expr) and isinstance(value, ast.Constant)
            is_type = field == "returns" or (
                field == "annotation" and "Annotated" not in ast.dump(node)
            )
            if not (is_marked or is_docstring or is_type):
                for child in value if isinstance(value, list) else [value]:
                    yield from within(child) if isinstance(child, ast.AST) else ()

    return list(within(ast.parse(source)))


def test_the_rules_and_the_table_have_no_unmarked_text():
    parts = ("engine", "games", "match", "table", "drives")
    files = (file for part in parts for file in (ROOT / "companion" / part).rglob("*.py"))
    found = {text for file in files for text in unmarked_in(file.read_text(encoding="utf-8"))}
    typed_ranks = "ace two three four five six seven eight nine ten jack queen king"
    assert found == {typed_ranks, "<Moment after entry "}


def test_that_notices_some():
    source = 'label = "Bank"\nraise Illegal("Not yet.", why="It is late", who=say("The host"))'
    assert unmarked_in(source) == ["Bank", "It is late"]


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        file = pseudo.write_catalogue(tmp_path_factory.mktemp("pseudo"))
        patch.setitem(languages.FILES, pseudo.CODE, file)
        return languages.language(pseudo.CODE)


def random_states(game, seed):
    match = random_match(game, rng := random.Random(seed))
    given = Circumstances(HOST, 0, frozenset(), rng.shuffle, match.asked)
    if opening := game.opening(match.state, given):
        match.add(opening)
    for _ in range(150):
        viewer = rng.choice([HOST, *map(Viewer, match.state.seats)])
        with suppress(Refusal):
            match.add(game.read_action(random_action(match, rng)), viewer)
            yield match


@pytest.mark.parametrize("slug", CATALOGUE)
def test_a_match_is_told_in_its_readers_language_whoever_entered_it(slug, made_up):
    game, words = CATALOGUE[slug], set()
    for seed in range(6):
        with speaking(made_up):
            for match in random_states(game, seed):
                state, typed = match.state, str(plain([match.stored, match.state.options])).lower()
                told = [state.said, *(mark.text for mark in state.marks), *game.rule_changes(state)]
                found = re.findall(r"\b[A-Za-z]{3,}\b", " ".join(map(spell_out, told)))
                words |= {
                    word for word in found if f"'{word.lower()}" not in typed and word not in NAMES
                }
            replayed = match.start.replay(match.stored)
        assert plain(game.view(replayed.state, HOST, frozenset())) == plain(
            game.view(match.start.replay(match.stored).state, HOST, frozenset())
        )
        assert replayed.state.said == match.start.replay(match.stored).state.said
    assert words == set()
