"""Every message is marked, and every catalogue has it, with the same blanks to fill."""

import re
from datetime import date, timedelta

import polib
import pytest

from companion import languages
from companion.engine.language import speaking
from companion.table.model import COLOURS
from companion.web import dates
from scripts.languages import extracted

pytestmark = pytest.mark.parametrize("code", languages.FILES)

# What a template fills in, and what HTML would read as its own: translations are not escaped.
_BLANKS = re.compile(r"\{.*?\}|%\(\w+\)s|<.*?>|[{}<>&\"]|%(?=.)")


@pytest.fixture(scope="module")
def messages():
    return {
        (each.context, each.id if each.pluralizable else (each.id,)): {*dict(each.locations)}
        for each in extracted()
        if each.id
    }


def english_of(entry):
    return (entry.msgid, entry.msgid_plural) if entry.msgid_plural else (entry.msgid,)


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def faults_in(entry):
    blanks = {*_BLANKS.findall(english_of(entry)[-1])}
    for form in forms_of(entry):
        if not form or entry.fuzzy:
            yield f"Not translated: {entry.msgid}"
        elif {*_BLANKS.findall(form)} != blanks:
            yield f"Other blanks: {form}"
        elif entry.msgid_plural and not re.search(r"\{count|%\(num\)s", form):
            yield f"A plural form may stand for any number, so it must show it: {form}"


def test_it_has_every_message_and_no_other(code, messages):
    """If not, run: python run.py languages"""
    assert {
        (entry.msgctxt, english_of(entry)): {*dict(entry.occurrences)}
        for entry in polib.pofile(languages.FILES[code])
    } == messages


def test_each_is_translated_with_the_same_blanks(code):
    catalogue = polib.pofile(languages.FILES[code])
    assert [fault for entry in catalogue for fault in faults_in(entry)] == []
    forms = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    assert {len(entry.msgstr_plural) for entry in catalogue} == {0, forms}


def test_that_notices_a_slip(code):
    entry = polib.pofile(languages.FILES[code]).find("{player} banked {points:,}")
    for slip in (
        "",
        "{player} {points}",
        "{player}",
        '"{player} {points:,}',
        "{player} {points:,} <b>",
    ):
        entry.msgstr = slip
        assert len(list(faults_in(entry))) == 1, slip


def test_its_lists_are_whole(code):
    with speaking(language := languages.language(code)):
        days = [date(2026, 1, 1) + timedelta(days) for days in range(365)]
        for write in (dates.short_date, dates.with_weekday):
            assert len({str(write(day)) for day in days}) == 365
    for names in (",".join(COLOURS), "one,two,three,four,five,six,seven,eight,nine,ten"):
        translated = language.catalogue.gettext(names)
        assert translated != names
        assert len({*translated.split(",")}) == len(names.split(","))
