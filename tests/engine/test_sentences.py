"""Words are output: none is stored, and each is a whole template until it is shown."""

import json

import pytest
from sqlalchemy import select

from companion.engine.dice import count_dice
from companion.engine.words import Sentence, say
from companion.games import CATALOGUE
from companion.storage.models import EntryRow, MatchRow, TableRow, db
from tests.support.evenings import MIDWAY, table_for
from tests.support.match import Match


def test_a_sentence_keeps_its_template_and_values():
    said = Match("farkle").do("bank", points=1250).state.said
    assert isinstance(said, Sentence)
    assert "1,250" in str(said)
    assert not any(map(str.isdigit, said.template))


def test_a_value_is_never_read_as_a_template():
    assert str(say("{name} has {dice}", name="{0!r}", dice=count_dice(1))) == "{0!r} has 1 die"


def test_an_f_string_cannot_swallow_one():
    with pytest.raises(TypeError):
        f"{count_dice(2)} left"


def texts_in(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)
    elif isinstance(value, str):
        yield value


@pytest.mark.parametrize("slug", CATALOGUE)
def test_nothing_stored_is_a_sentence(app, http, slug):
    MIDWAY[slug](host := table_for(http, slug, 4))
    host.act("end")
    host.submit(f"/players/{host.joined_by('Zoe').player}", host=1)
    stored = select(TableRow.screens, MatchRow.result, EntryRow.action)
    stored = (
        stored.select_from(TableRow).join(MatchRow).join(EntryRow).where(TableRow.code == host.code)
    )
    with app.app_context():
        texts = set(
            texts_in(json.loads(json.dumps([list(row) for row in db.session.execute(stored)])))
        )
    assert "new-host" in texts
    assert [text for text in texts if " " in text] == []
