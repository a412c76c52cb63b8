"""Lists of names as they are pasted, and real names that only look like list marks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.name_lists import read_names
from companion.engine.refusals import Refusal

THREE = ["Mia", "Noor", "Otto"]
KINDS = {
    "conjunctions": [
        "Mia, Noor and Otto",
        "Mia, Noor, & Otto!",
        "Mia and Noor and Otto",
        "Mia, Noor und Otto",
        "Mia,\nNoor,\nand Otto",
    ],
    "titles and headers": [
        "Who’s in?\nMia\nNoor\nOtto",
        "Guests: Mia; Noor; Otto",
        "PLAYERS\r\nMia\r\nNoor\r\nOtto\r\n",
        "Sunday games list\n\nMia\nNoor\nOtto",
        "Cabin weekend\n- Mia\n- Noor\n- Otto",
    ],
    "list marks": [
        "(1) Mia\n(2) Noor\n(3) Otto\n(4)",
        "i) Mia\nii) Noor\niii) Otto",
        "☐ Mia\n☑️ Noor\n✅ Otto",
        "Mia ✅\nNoor ✔️\nOtto",
        "1️⃣ Mia\n2️⃣ Noor\n3️⃣ Otto",
        "1 Mia\n2 Noor\n3 Otto",
        "* [X] Mia\n* [ ] Noor\n* [ ] Otto",
    ],
    "quoting": ['"Mia","Noor","Otto"', "“Mia”, “Noor”, Otto"],
    "columns": [
        "#\tFirst name\tEmail\n1\tMia\tm@x.org\n2\tNoor\t\n3\tOtto\to@x.org",
        "Week 3\nname;coming\nMia;yes\nNoor;yes\nOtto;maybe",
        "TRUE\tMia\nFALSE\tNoor\nTRUE\tOtto",
        "1,Mia\n2,Noor\n3,Otto",
    ],
    "invisible characters": ["\u200bMia\n\u2800\nNoor\u00ad\n\uffa0\n\u200eOtto\ufeff"],
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gives_just_the_names(kind):
    assert {pasted: read_names(pasted) for pasted in KINDS[kind]} == dict.fromkeys(
        KINDS[kind], THREE
    )


@pytest.mark.parametrize(
    "name",
    [
        *("Sandy", "Andy Anderson", "Mum and Dad", "Ortega y Gasset", "A. J.", "J.R.", "50 Cent"),
        *("Sam Davis, Jr.", "Anne-Marie", "O’Neil", "D’Andre (Dre)", "Player 2", "X", "No", "🫨"),
    ],
)
def test_a_real_name_in_a_list_is_unharmed(name):
    assert read_names(f"Mia\n{name}\nOtto") == ["Mia", name, "Otto"]
    assert read_names(f"1. Mia\n2. {name}") == ["Mia", name]


def test_surnames_are_added_only_to_tell_two_apart():
    pasted = "First name,Surname\nMia,Berg\nOtto,Roth\nMia,Chen"
    assert read_names(pasted) == ["Mia Berg", "Otto", "Mia Chen"]


def test_quotes_keep_a_name_whole():
    assert read_names('"Mia and Noor", "Otto ""Ace"" Roth"') == ["Mia and Noor", 'Otto "Ace" Roth']


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("Mia\tBerg\nOtto\tRoth", "“Mia” and “Berg” are in different columns"),
        ("1. Mia\n2. Noor\nbring snacks", "“bring snacks” is not marked like the rest"),
        ("Games night\nMia\nNoor", "Is “Games night” a title?"),
    ],
)
def test_what_is_ambiguous_is_named(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        read_names(pasted)


@given(st.text('ab ,;:\t\n"“”()1.-&', max_size=30))
def test_any_jumble_is_read_or_refused(pasted):
    try:
        names = read_names(pasted)
    except Refusal:
        return
    assert all(name and name == name.strip() for name in names)
