"""Input as people type it gives what clean input gives, and anything else gives a sentence."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.cards import DECK, read_cards, read_rank, show_cards
from companion.engine.dice import read_dice
from companion.engine.name_lists import read_names
from companion.engine.names import read_name
from companion.engine.numbers import read_number, read_seconds
from companion.engine.refusals import Refusal
from companion.games.tonk.hands import TotalOrCards
from companion.table.codes import read_code

TONK_HAND = TotalOrCards("Hand").read
READERS = [
    read_cards,
    read_rank,
    read_dice,
    read_name,
    read_names,
    read_number,
    read_seconds,
    TONK_HAND,
]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("read", "expected", "spellings"),
    [
        (read_number, 1250, ["1,250", "1 250", "1.250", "1\u00a0250", "1\u202f250", " 1250 "]),
        (read_number, 1250, ["1'250", "+1250", "１２５０", "١٢٥٠", "01250", 1250.0]),
        (read_number, 25, ["25.0", "25,00", "25.", "25 pts", "25pts", "25 Points"]),
        (read_number, 10_000, ["10 000", "10.000", "10,000.00", "10.000,0 pts"]),
        (
            read_seconds,
            120,
            ["2:00", "02:00", "2.00", "2 min", "2m", "1 min 60 sec", "120 s", "120", 120],
        ),
        (TONK_HAND, 23, ["23", "23.", "23.0", "23 pts", 23]),
        (TONK_HAND, ("2", "3"), ["2 3", "2,3", "two three", ["2", "3"]]),
        (TONK_HAND, ("2S", "10S"), ["2s 10s", "two of spades, ten of spades"]),
        (read_number, -50, ["-50", "−50", "– 50"]),
        (read_dice, (1, 1, 5), ["1 1 5", "1,1,5", "115", "1, 1, 5", "1-1-5", "⚀⚀⚄", "１１５"]),
        (read_dice, (1, 1, 5), ["One one FIVE", "[1,1,5]", "1️⃣1️⃣5️⃣", ["1", 1, 5]]),
        (read_cards, ("10H",), ["10h", "TH", "10♥", "10♥️", "10❤️", "Ten of Hearts", "10 h", "♥10"]),
        (read_cards, ("AS", "6C", "QD"), ["as6cqd", "A♠, 6♣; Q♦", "ace spades six clubs and Qd"]),
        (read_rank, "6", ["6", 6, "six", "Sixes", "6s"]),
        (read_rank, "A", ["a", "Aces", "ace"]),
        (read_code, "KWQ7TB", ["kwq 7tb", " KWQ-7TB\n", "ｋｗｑ７ｔｂ", "http://x:8000/t/KWQ7TB/"]),
        (
            read_names,
            ["Ana", "Ben Lee", "José"],
            [
                "Ana,Ben Lee,José",
                "Ana; Ben  Lee; Jose\u0301;",
                "\ufeff1. Ana\r\n\r\n2) Ben Lee\r\n3 - José\r\n",
                "- Ana\n• Ben\u00a0Lee\n* José",
            ],
        ),
        (read_names, ["李雷", "مريم", "Ольга"], ["李雷、مريم،Ольга", "１．李雷\n٢. مريم\n3.Ольга"]),
        (read_names, ["50 Cent", "R2-D2", "-_-"], ["50 Cent, R2-D2, -_-"]),
    ],
)
def test_spellings(read, expected, spellings):
    assert [read(spelling) for spelling in spellings] == [expected] * len(spellings)


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        *((read_number, text, f"“{text}” is not a whole") for text in ("1,25", "12.5", "1,250.5")),
        *((read_number, text, "more than one number") for text in ("100 150", "50 100 150")),
        (read_seconds, "2:75", "“2:75” is not a whole number"),
        *((TONK_HAND, text, "may be several cards") for text in ("two kings", "2 10s", "A fives")),
        *((TONK_HAND, text, "neither one total nor cards") for text in ("23 4", "23.5", "23+4")),
        (read_number, "0.250", "not a whole number"),
        (read_number, True, "not a whole number"),
        (read_dice, "1 7", "“7” is not on a die"),
        (read_dice, [11], "“11” is not on a die"),
        (read_cards, "3h 1s", "“1s” is not a card"),
        (read_cards, "3h K", "The K needs its suit"),
        (read_cards, "10h TH", "10♥ is there twice"),
        (read_cards, "JK", "no joker"),
        (read_name, " \u200b\u200d ", "Type a name"),
        (read_name, "x" * 41, "up to 40 characters"),
        (read_code, "KWQ0TB", "“0”"),
        (read_code, "KWQ", "six characters"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(read, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


@given(st.integers(0, 10**12), st.sampled_from(["", ",", ".", "\u202f", "\u00a0"]))
def test_any_number_reads_back_with_any_separator(number, mark):
    assert read_number(f"{number:,}".replace(",", mark)) == number


@given(st.lists(st.sampled_from(DECK), max_size=13, unique=True), st.sampled_from(["", " ", ", "]))
def test_any_hand_reads_back(cards, gap):
    assert read_cards(gap.join(cards).lower()) == read_cards(show_cards(cards)) == tuple(cards)


@given(st.lists(st.integers(1, 6), max_size=6), st.sampled_from(["", " ", ",", ", "]))
def test_any_roll_reads_back(dice, gap):
    assert read_dice(gap.join(map(str, dice))) == tuple(dice)


@given(st.text(st.characters(), max_size=40))
def test_a_name_is_stable_and_can_be_stored(typed):
    with suppress(Refusal):
        name = read_name(typed)
        assert read_name(name) == name.encode().decode()
        assert not set(name) & set("\0\x02\n\r\u202e")


@given(ANY_JSON)
def test_anything_is_read_or_refused_with_a_short_sentence(raw):
    messages = []
    for read in READERS:
        try:
            read(raw)
        except Refusal as refusal:
            messages.append(refusal.message)
    assert messages  # nothing is a card, a number and a list of names at once
    assert all(len(message) < 120 and message.endswith(".") for message in messages)
