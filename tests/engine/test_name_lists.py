"""Lists of names as they are pasted: read where that is certain, and otherwise asked about."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.name_lists import Doubtful, possible_names, read_names
from companion.engine.names import read_name
from companion.engine.refusals import Refusal

THREE = ["Mia", "Noor", "Otto"]
CERTAIN = {
    "a name a line": [
        "Mia,\nNoor,\nOtto",
        "\u200bMia\n\u2800\nNoor\u00ad\n\uffa0\n\u200eOtto\ufeff",
    ],
    "a line of commas": [
        "Mia, Noor and Otto",
        "Mia, Noor, & Otto!",
        "Mia and Noor and Otto",
        "Guests: Mia; Noor; Otto",
        '"Mia","Noor","Otto"',
        "“Mia”, “Noor”, Otto",
    ],
    "list marks": [
        "(1) Mia\n(2) Noor\n(3) Otto\n(4)",
        "i) Mia\nii) Noor\niii) Otto",
        "☐ Mia\n☑️ Noor\n✅ Otto",
        "1️⃣ Mia\n2️⃣ Noor\n3️⃣ Otto",
        "1 Mia\n2 Noor\n3 Otto",
        "* [X] Mia\n* [ ] Noor\n* [ ] Otto",
        "*Mia\n*Noor\n*Otto",
    ],
    "a title above a marked list": ["Cabin weekend\n- Mia\n- Noor\n- Otto"],
    "a column headed Name": [
        "PLAYERS\r\nMia\r\nNoor\r\nOtto\r\n",
        "#\tFirst name\tEmail\n1\tMia\tm@x.org\n2\tNoor\t\n3\tOtto\to@x.org",
        "Guests;name\n2;Mia\n0;Noor\n;Otto",
        '\ufeff"Name","Score"\r\n"Mia",4\r\n"Noor",0\r\n,\r\n"Otto",9\r\n',
    ],
}
DOUBTFUL = [
    "Who’s in?\nMia\nNoor\nOtto",
    "Sunday games list\n\nMia\nNoor\nOtto",
    "Mia\n2. Noor\n3. Otto",
    "1. Mia\n2. Noor\n3. Otto\nbring snacks",
    "1. Mia 2. Noor 3. Otto",
    "a. Mia\nb. Noor\nc. Otto",
    "Mia, Noor und Otto",
    "Mia, Noor\nOtto",
    "Mia and Noor\nOtto",
    "Mia | Noor | Otto",
    "Mia ✅\nNoor ✔️\nOtto",
    "Mia - yes\nNoor +1\nOtto: late",
    "Mia\tBerg\nNoor\tAziz\nOtto\tRoth",
    "TRUE\tMia\nFALSE\tNoor\nTRUE\tOtto",
    "4,Mia\n7,Noor\n1,Otto",
    "Week 3\nname;coming\nMia;yes\nNoor;yes\nOtto;maybe",
    "Name,Mia,Noor,Otto\nHearts,3,12,11",
    "Mia\n555 0100\nNoor\nnoor@example.org\nOtto",
]


@pytest.mark.parametrize("kind", CERTAIN)
def test_each_certain_kind_gives_just_the_names(kind):
    read = {pasted: read_names(pasted) for pasted in CERTAIN[kind]}
    assert read == dict.fromkeys(CERTAIN[kind], THREE)


@pytest.mark.parametrize("pasted", DOUBTFUL)
def test_any_other_is_refused_and_its_names_are_among_those_to_tick(pasted):
    with pytest.raises(Doubtful, match=r"^“.+” "):
        read_names(pasted)
    assert [name for name in possible_names(pasted) if name in THREE] == THREE


def test_only_a_line_that_looks_like_a_name_starts_ticked():
    assert possible_names("Mia?\nNoor\n7\nSam Davis, Jr.") == {
        "Mia?": False,
        "Noor": True,
        "Sam Davis, Jr.": False,
        "Sam Davis": False,
        "Jr.": False,
    }


@pytest.mark.parametrize(
    "name",
    [
        *("Sandy", "Andy Anderson", "Ortega y Gasset", "A. J.", "J.R.", "50 Cent", "Anne-Marie"),
        *("O’Neil", "D’Andre (Dre)", "Player 2", "X", "No", "🫨"),
    ],
)
def test_a_real_name_in_a_list_is_unharmed(name):
    assert read_names(f"Mia\n{name}\nOtto") == ["Mia", name, "Otto"]
    assert read_names(f"1. Mia\n2. {name}") == ["Mia", name]


def test_quotes_keep_a_name_whole():
    assert read_names('"Mia and Noor", "Otto ""Ace"" Roth"') == ["Mia and Noor", 'Otto "Ace" Roth']


@given(st.text('ab ,;:\t\n"“”()1.-&', max_size=30))
def test_any_jumble_is_read_or_refused_and_whatever_is_offered_can_be_seated(pasted):
    assert all(read_name(name) for name in possible_names(pasted))
    try:
        names = read_names(pasted)
    except Refusal:
        return
    assert all(name and name == name.strip() for name in names)
