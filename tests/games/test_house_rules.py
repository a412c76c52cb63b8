"""Every house rule, with a result that it changes."""

from functools import partial
from typing import Any, NamedTuple

import pytest

from companion.engine.fields import declared
from companion.engine.refusals import Refusal
from companion.games import CATALOGUE
from companion.games.mafia.mix import role_mix
from tests.support.match import Match, check
from tests.support.town import ANA, BEN, CLEO, DEV, MORE_ROLES, Town

BEETLE = [1, 2, *[3] * 6, 4, 4, 5, 5, 6]
FLUSH, FULL_HOUSE = "3H 7H 9H JH KH", "4C 4S 4H 3C 3S"


class Case(NamedTuple):
    game: str
    rule: dict
    probe: Any  # given a way to start a match, or to check a hand, under some options
    printed: Any
    changed: Any


def judged(field, hand, against="", **base):
    return lambda game, options: check(game, hand, against, **base | options)[field]


def played(probe, players=3, **base):
    return lambda game, options: probe(Match(game, players, **base | options))


def in_town(probe):
    return lambda game, options: probe(Town(**options))


def a_round(match):
    return match.do("round", scores={1: 5, 2: 20, 3: -4})


def knock(*hands):
    hands = dict(enumerate(hands, 1))
    return lambda match: match.do("round", ending="knock", player=1, hands=hands).scores


def winners_after(kind, field, *values):
    return lambda match: match.each(kind, field, *values).winners


def mix_has(role):
    return played(lambda match: role_mix(match.options, 7).count(role), 7)


farkle, ship, beetle, poker, tonk, pusoy, doubt, mafia = (
    partial(Case, slug)
    for slug in (
        *("farkle", "ship-captain-crew", "beetle", "poker-dice"),
        *("tonk", "pusoy-dos", "i-doubt-it", "mafia"),
    )
)
CASES = [
    farkle({"target": 500}, played(winners_after("bank", "points", 500)), None, [1]),
    farkle({"final_round": True}, played(winners_after("bank", "points", 10_000)), [1], None),
    farkle({"opening": 500}, played(lambda m: m.allows("bank", points=450)), True, False),
    farkle({"of_a_kind": "adding"}, judged("points", "44444"), 400, 1200),
    farkle({"of_a_kind": "doubling"}, judged("points", "44444"), 400, 1600),
    farkle({"of_a_kind": "flat"}, judged("points", "44444"), 400, 2000),
    farkle({"straight": 0}, judged("points", "123456"), 3000, 150),
    farkle({"three_pairs": 750}, judged("points", "223344"), 1500, 750),
    farkle({"two_triples": 2500}, judged("points", "222333"), 500, 2500),
    farkle({"three_ones": 300}, judged("points", "111"), 1000, 300),
    farkle(
        {"three_farkles": 1000},
        played(lambda m: m.each("farkle", "player", 1, 2, 1, 2, 1, 2, 1).scores, 2),
        [0, 0],
        [-1000, -1000],
    ),
    farkle({"preset": "boxed"}, judged("points", "1111"), 1100, 1000),
    ship(
        {"keep_one_cargo": True},
        played(lambda m: m.do("roll", dice="65461").allows("hold", dice="6") and m.state.dice_left),
        False,
        1,
    ),
    ship({"rounds": 2}, played(winners_after("score", "cargo", 5, 6), 2), [2], None),
    ship({"ties": "share"}, played(winners_after("score", "cargo", 7, 7, 2)), None, [1, 2]),
    beetle(
        {"legs_need_head": False},
        played(lambda m: m.each("roll", "die", 1, 1, 3, 4).scores, 2),
        [1, 1],
        [2, 1],
    ),
    beetle({"roll_again": True}, played(lambda m: m.do("roll", die=1).state.turn), 2, 1),
    beetle(
        {"rounds": 2}, played(winners_after("roll", "die", *BEETLE), roll_again=True), [1], None
    ),
    poker({"straights": True}, judged("result", "12345", "66654"), "lower", "higher"),
    poker({"ones_high": True}, judged("result", "11234", "66543"), "lower", "higher"),
    poker(
        {"reroll_held": True},
        played(
            lambda m: (
                m.do("roll", dice="66123")
                .do("hold", dice="66")
                .do("roll", dice="555")
                .view["dice_left"]
            )
        ),
        3,
        5,
    ),
    poker({"rounds": 3}, played(winners_after("hand", "dice", "66666", "11234"), 2), [1], None),
    poker(
        {"ties": "share"}, played(winners_after("hand", "dice", *["11234"] * 2), 2), None, [1, 2]
    ),
    tonk({"scoring": "points"}, played(knock(3, 9, 20)), [1, 0, 0], [29, 0, 0]),
    tonk({"scoring": "chips"}, played(knock(3, 9, 20)), [1, 0, 0], [2, -1, -1]),
    tonk({"rounds": 1}, played(winners_after("win", "player", 2)), None, [2]),
    tonk(
        {"target": 29},
        played(lambda m: knock(3, 9, 20)(m) and m.winners, scoring="points"),
        None,
        [1],
    ),
    tonk({"stake": 5}, played(knock(3, 9, 20), scoring="chips"), [2, -1, -1], [10, -5, -5]),
    tonk(
        {"double_tonk": True},
        played(lambda m: m.do("round", ending="tonk", player=1).scores, scoring="chips"),
        [2, -1, -1],
        [4, -2, -2],
    ),
    tonk({"caught": "double"}, played(knock(9, 3, 20), scoring="chips"), [-1, 2, -1], [-2, 3, -1]),
    tonk(
        {"caught": "double-to-lower"},
        played(knock(9, 3, 9, 20), 4, scoring="chips"),
        [-1, 3, -1, -1],
        [-4, 2, 2, 0],
    ),
    tonk({"knock_ties": "caught"}, played(knock(5, 5, 9)), [1, 0, 0], [0, 1, 0]),
    tonk({"low_tonk": True}, judged("tonk", "AS 2S 3D 4D 5C"), False, True),
    Case(
        "spoons",
        {"word": "pig"},
        played(lambda m: m.each("miss", "player", 1, 1, 1).view["out"]),
        [],
        [1],
    ),
    Case("speed", {"jokers": True}, played(lambda m: m.view["cards_each"], 2), 20, 21),
    Case("speed", {"wins": 2}, played(winners_after("win", "player", 1), 2), [1], None),
    pusoy({"card_order": "rank-first"}, judged("playable", "3D", "2H"), True, False),
    pusoy({"five_card_ladder": True}, judged("playable", FULL_HOUSE, FLUSH), False, True),
    pusoy(
        {"all_pass": True},
        played(lambda m: m.do("play", cards="3C").do("pass").view["on_table"]),
        (),
        ("3C",),
    ),
    pusoy({"two_pair": False}, judged("kind", "4C 4S 9C 9S"), "two-pair", None),
    pusoy({"low_straights": True}, judged("kind", "AC 2S 3S 4S 5S"), None, "straight"),
    pusoy(
        {"scoring": "cards-left"},
        played(lambda m: m.do("round", left={1: 0, 2: 4, 3: 10}).scores),
        [1, 0, 0],
        [0, 4, 20],
    ),
    pusoy(
        {"double_from": 11},
        played(lambda m: m.do("round", left={1: 0, 2: 10}).scores, 2, scoring="cards-left"),
        [0, 20],
        [0, 10],
    ),
    pusoy({"rounds": 2}, played(winners_after("win", "player", 1)), [1], None),
    pusoy({"preset": "traditional"}, judged("playable", FULL_HOUSE, FLUSH), False, True),
    doubt({"variant": "loose"}, played(lambda m: m.allows("play", count=5)), False, True),
    doubt({"decks": 2}, played(lambda m: sum(m.scores), variant="loose"), 52, 104),
    mafia({"facilitator": "app"}, in_town(lambda town: len(town.view["roles"])), 7, 0),
    mafia({"deal": "by-hand"}, played(lambda m: m.allows("assign", player=1), 4), False, True),
    mafia({"mafia": 3}, mix_has("mafia"), 1, 3),
    mafia({"detective": False}, mix_has("detective"), 1, 0),
    mafia({"doctor": False}, mix_has("doctor"), 1, 0),
    mafia(
        {"detective_learns": "side"},
        in_town(lambda town: town.night(detective=CLEO).seen_by(BEN)["findings"]),
        {CLEO: "doctor"},
        {CLEO: "town"},
    ),
    mafia(
        {"reveal_night_victims": True},
        in_town(lambda town: town.night(mafia=BEN).seen_by(None)["roles"]),
        {},
        {BEN: "detective"},
    ),
    mafia(
        {"self_save": False},
        in_town(lambda t: t.allows("choose", role="doctor", target=CLEO)),
        True,
        False,
    ),
    mafia(
        {"repeat_save": False},
        in_town(
            lambda t: t.night(doctor=DEV).do("advance").allows("choose", role="doctor", target=DEV)
        ),
        True,
        False,
    ),
    mafia(
        {"tie": "nobody"},
        in_town(lambda town: town.night().votes({ANA: BEN, BEN: ANA}).do("advance").state.phase),
        "day",
        "night",
    ),
    mafia({"first_phase": "day"}, in_town(lambda town: town.state.phase), "night", "day"),
    mafia(
        {"dead_see_all": True},
        in_town(lambda t: len(t.night(mafia=DEV).seen_by(DEV)["roles"])),
        1,
        7,
    ),
    mafia(
        {"discussion_seconds": 90}, in_town(lambda town: town.night().view["paused_at"]), None, 90
    ),
    mafia({"deal": "scan", "headcount": 9}, played(lambda match: match.state.size, 4), 4, 9),
    mafia({"masons": True}, mix_has("mason"), 0, 2),
    *(mafia({role: True}, mix_has(role), 0, 1) for role in MORE_ROLES if role != "masons"),
    mafia({"own_roles": [{"name": "Witch", "count": 2}]}, mix_has("Witch"), 0, 2),
    Case(
        "scoresheet", {"wins": "lowest"}, played(lambda m: a_round(m).do("end").winners), [2], [3]
    ),
    Case("scoresheet", {"rounds": 1}, played(lambda m: a_round(m).winners), None, [2]),
    Case("scoresheet", {"target": 20}, played(lambda m: a_round(m).winners), None, [2]),
    Case(
        "scoresheet",
        {"teams": [[1, 3]]},
        played(lambda match: match.do("win", players=[1]).winners),
        [1],
        [1, 3],
    ),
    Case(
        "scoresheet",
        {"title": " Gin  rummy"},
        played(lambda match: str(match.game.title(match.options))),
        "Scoresheet",
        "Gin rummy",
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.game} {case.rule}")
def test_a_house_rule_changes_a_result(case):
    assert case.printed != case.changed
    assert case.probe(case.game, {}) == case.printed
    assert case.probe(case.game, case.rule) == case.changed


@pytest.mark.parametrize("slug", CATALOGUE)
def test_no_house_rule_lacks_a_case(slug):
    covered = {name for case in CASES if case.game == slug for name in case.rule}
    assert covered >= set(declared(CATALOGUE[slug].rules))


def test_a_joker_goes_on_anything_and_takes_anything():
    assert check("speed", "JK 4S", "9D 9C", jokers=True)["plays"] == ["JK"]
    assert check("speed", "4S", "JK 9C", jokers=True)["plays"] == ["4S"]


def test_an_option_overrides_its_preset():
    options = Match("farkle", preset="boxed", opening=0).options
    assert (options.opening, options.final_round) == (0, True)


@pytest.mark.parametrize(
    ("game", "players", "options", "cause"),
    [
        ("farkle", 2, {"target": 300, "opening": 500}, "cannot be more"),
        ("farkle", 2, {"straight": 1234}, "multiple of 50"),
        ("farkle", 2, {"taget": 500}, "“taget” does not belong"),
        ("farkle", 2, {"preset": "traditional"}, "not a preset"),
        ("farkle", 1, {}, "at least 2"),
        ("tonk", 5, {}, "at most 4"),
        ("spoons", 3, {"word": "ABCDEFGHIJKLM"}, "1 to 12 letters"),
        ("i-doubt-it", 3, {"decks": 2}, "one deck"),
        ("i-doubt-it", 2, {"variant": "loose"}, "at least 3"),
        ("i-doubt-it", 11, {}, "10 players at most"),
        ("mafia", 5, {"facilitator": "app", "deal": "by-hand"}, "needs a facilitator"),
    ],
)
def test_what_makes_no_sense_is_refused(game, players, options, cause):
    with pytest.raises(Refusal, match=cause):
        Match(game, players, **options)
