"""The roles beyond the printed game, with a facilitator and without."""

import random
from itertools import permutations

import pytest

from companion.engine.game import Viewer
from companion.engine.refusals import Refusal
from companion.games.mafia.options import TAKEN_NAMES
from companion.games.mafia.roles import MORE, PRINTED
from tests.support.match import Match, spell_out
from tests.support.town import MORE_ROLES, Town

EVERYONE = (
    *("mafia", "godfather", "detective", "doctor", "escort", "bodyguard", "vigilante"),
    *("miller", "mason", "mason", "jester", "townsperson"),
)
MAFIA, GODFATHER, DETECTIVE, DOCTOR, ESCORT, GUARD, VIGILANTE = range(1, 8)
MILLER, MASON, OTHER_MASON, JESTER, TOWNSPERSON = range(8, 13)
SEATS = {role: seat for seat, role in enumerate(EVERYONE, 1)}
WITCH = {"name": "Witch", "side": "alone", "description": "Brews", "wakes": True}
both_ways = pytest.mark.parametrize("facilitator", ["person", "app"])


def town_of(facilitator="person", **options):
    rules = dict.fromkeys(MORE_ROLES, True) | {"mafia": 2, "facilitator": facilitator}
    return Town(12, **rules | {"roles": EVERYONE} | options)


def night(town, **targets):
    """Both Mafia pick alike, and whoever is not named picks nobody."""
    if not town.options.by_app:
        return town.night(**targets)
    picks = {SEATS[role]: target for role, target in targets.items()}
    picks[GODFATHER] = picks.get(MAFIA)
    return town.picks({seat: picks.get(seat) for seat in town.state.alive})


def next_night(town):
    return town.do("show-of-hands", target=None)


def story(town):
    chapters = town.do("end").view["story"]
    return spell_out(" ".join(line for chapter in chapters for line in chapter["lines"]))


T, M = TOWNSPERSON, MILLER
WORKED_CASES = {
    "one of two Mafia blocked": ({"escort": MAFIA, "mafia": T}, [T]),
    "the Godfather blocked": ({"escort": GODFATHER, "mafia": T}, [T]),
    "the Doctor blocked": ({"escort": DOCTOR, "mafia": T, "doctor": T}, [T]),
    "the Bodyguard blocked": ({"escort": GUARD, "mafia": T, "bodyguard": T}, [T]),
    "the Vigilante blocked": ({"escort": VIGILANTE, "vigilante": T}, []),
    "a block is no shelter": ({"escort": T, "mafia": T}, [T]),
    "an attacked Escort blocks": ({"escort": VIGILANTE, "vigilante": T, "mafia": ESCORT}, [ESCORT]),
    "the Bodyguard takes it": ({"mafia": T, "bodyguard": T}, [GUARD]),
    "the Bodyguard takes the shot": ({"vigilante": MAFIA, "bodyguard": MAFIA}, [GUARD]),
    "the Bodyguard takes both": ({"mafia": T, "vigilante": T, "bodyguard": T}, [GUARD]),
    "the Doctor comes first": ({"mafia": T, "doctor": T, "bodyguard": T}, []),
    "the Doctor saves the Bodyguard": ({"mafia": T, "doctor": GUARD, "bodyguard": T}, []),
    "an attacked Bodyguard guards": ({"mafia": GUARD, "vigilante": T, "bodyguard": T}, [GUARD]),
    "the Doctor stops both": ({"mafia": T, "vigilante": T, "doctor": T}, []),
    "the Doctor stops the shot": ({"mafia": M, "vigilante": T, "doctor": T}, [M]),
    "two victims": ({"mafia": T, "vigilante": M}, [M, T]),
    "they shoot each other": ({"mafia": VIGILANTE, "vigilante": MAFIA}, [MAFIA, VIGILANTE]),
    "the Godfather is not proof": ({"vigilante": GODFATHER}, [GODFATHER]),
    "a Jester lost at night": ({"mafia": JESTER}, [JESTER]),
}


@both_ways
@pytest.mark.parametrize(("targets", "victims"), WORKED_CASES.values(), ids=WORKED_CASES)
def test_a_worked_case(facilitator, targets, victims):
    town = night(town_of(facilitator), **targets)
    assert (town.dead, town.winners) == (victims, None)


@both_ways
@pytest.mark.parametrize(
    ("suspect", "role", "side"),
    [
        (GODFATHER, "townsperson", "town"),
        (MILLER, "mafia", "mafia"),
        (MASON, "mason", "town"),
        (JESTER, "jester", "alone"),
    ],
)
def test_what_the_detective_sees(facilitator, suspect, role, side):
    for learns, finding in (("role", role), ("side", side)):
        town = night(town_of(facilitator, detective_learns=learns), detective=suspect)
        assert town.seen_by(DETECTIVE)["findings"] == {suspect: finding}
        assert (
            town.do("show-of-hands", target=suspect).seen_by(None)["roles"][suspect]
            == EVERYONE[suspect - 1]
        )


@both_ways
def test_a_blocked_detective_gets_no_answer(facilitator):
    seen = night(town_of(facilitator), escort=DETECTIVE, detective=MAFIA).seen_by(DETECTIVE)
    assert (seen["findings"], seen["unanswered"]) == ({}, MAFIA)


@both_ways
def test_the_attack_fails_when_the_last_of_the_mafia_is_blocked(facilitator):
    town = night(town_of(facilitator)).do("show-of-hands", target=MAFIA)
    assert night(town, escort=GODFATHER, mafia=T).dead == [MAFIA]
    assert night(next_night(town), mafia=T).dead == [MAFIA, T]


def test_a_blocked_mafias_pick_does_nothing():
    town = town_of("app").picks({MAFIA: T, GODFATHER: M, ESCORT: MAFIA}).do("advance")
    assert town.dead == [M]


@both_ways
def test_the_vigilante_has_one_shot_which_a_block_keeps_and_a_save_spends(facilitator):
    town = night(town_of(facilitator), escort=VIGILANTE, vigilante=T)
    night(next_night(town), vigilante=T, doctor=T)
    next_night(town)
    if facilitator == "person":
        assert "one attack" in town.refused("choose", role="vigilante", target=T)
    else:
        assert night(town, vigilante=T).state.phase == "day"
    assert town.dead == []


def test_everyone_may_pick_nobody_only_where_a_vigilante_is_dealt():
    assert town_of("app").allows("choose", by=Viewer(T), target=None)
    assert not Town(facilitator="app").allows("choose", by=Viewer(4), target=None)


@both_ways
def test_dawn_names_the_victims_in_seat_order_and_never_the_cause(facilitator):
    ways = ({"mafia": T, "vigilante": M}, {"mafia": M, "vigilante": T})
    [said] = {night(town_of(facilitator), **targets).said for targets in ways}
    assert said.startswith("Hana was eliminated in the night. Lena was eliminated in the night.")


@pytest.mark.parametrize("way", ["eliminate", "show-of-hands", "count", "advance", "app"])
def test_a_jester_who_is_voted_out_wins_alone(way):
    town = night(town_of("app" if way == "app" else "person"))
    if way in ("eliminate", "show-of-hands"):
        town.do(way, target=JESTER)
    else:
        town.votes({seat: JESTER if seat != JESTER else None for seat in town.state.alive})
        town = town if way == "app" else town.do(way)
    assert (town.winners, town.state.outcome.ending.key) == ([JESTER], "jester")


def test_the_jester_otherwise_loses_and_counts_against_the_mafia():
    roles = ("mafia", "jester", "doctor", "detective")
    town = Town(4, roles=roles, jester=True).night(mafia=3)
    assert town.winners is None
    assert town.do("eliminate", target=1).winners == [3, 4]
    assert town.do("undo").do("eliminate", target=4).winners == [1]


def test_masons_and_mafia_know_only_each_other():
    town = town_of("app").picks({MASON: T, GODFATHER: T})
    known = {seat: set(town.seen_by(seat)["roles"]) - {seat} for seat in town.state.seats}
    pairs = {MAFIA: GODFATHER, GODFATHER: MAFIA, MASON: OTHER_MASON, OTHER_MASON: MASON}
    assert known == {seat: {pairs[seat]} if seat in pairs else set() for seat in known}
    assert town.seen_by(MAFIA)["mafia_picks"] == {GODFATHER: T}
    assert town.seen_by(OTHER_MASON)["mafia_picks"] == {}


def by_the_rules(picks):
    """The victims, worked out again from the rules' own words."""
    picks = {role: target for role, target in picks.items() if target != SEATS[role]}
    blocked = picks.get("escort")
    picks = {r: t for r, t in picks.items() if SEATS[r] != blocked or r == "mafia"}
    attacks = [picks.get("mafia"), picks.get("vigilante")]
    attacks = [each for each in attacks if each and each != picks.get("doctor")]
    attacks = [GUARD if each == picks.get("bodyguard") else each for each in attacks]
    return sorted({each for each in attacks if each != picks.get("doctor")})


@pytest.mark.parametrize("seed", range(8))
def test_every_order_of_the_same_picks_gives_the_same_dawn(seed):
    rng, roles = random.Random(seed), ("escort", "mafia", "vigilante", "doctor", "bodyguard")
    targets = [GUARD, VIGILANTE, T]
    picks = {role: rng.choice(targets) for role in roles} | {"detective": MILLER}
    picks["escort"] = rng.choice([MAFIA, DETECTIVE, DOCTOR, GUARD, VIGILANTE])
    town = town_of("app").picks({GODFATHER: picks["mafia"]})
    dusk, dawns = town.timeline, set()
    for order in permutations(picks):
        town.timeline = dusk
        state = town.picks({SEATS[role]: picks[role] for role in order}).do("advance").state
        dawns.add((state.alive, state.said, state.story, str(state.findings), state.spent))
    assert len(dawns) == 1
    assert town.dead == by_the_rules(picks)


def test_random_nights_end_as_the_rules_say():
    rng = random.Random(0)
    for _ in range(400):
        roles = ("escort", "mafia", "vigilante", "bodyguard", "doctor")
        picks = {role: rng.choice([DOCTOR, GUARD, VIGILANTE, T]) for role in roles}
        picks["doctor"] = rng.choice([GUARD, VIGILANTE, T])
        assert night(town_of("app"), **picks).dead == by_the_rules(picks), picks


def test_each_role_has_its_part_in_the_story():
    town = night(town_of(), escort=DOCTOR, mafia=T, vigilante=M, detective=GODFATHER, bodyguard=T)
    assert story(town) == (
        "The Masons were Ivo and Jun. The Escort blocked Dev. The Mafia attacked Lena. "
        "The Vigilante attacked Hana. "
        "The Detective looked into Ben, the Godfather, and saw a Townsperson. "
        "The Bodyguard took the attack on Lena. Fay and Hana were eliminated."
    )


def test_the_script_calls_every_role_alive_or_not_and_the_masons_once():
    town = town_of(own_roles=[WITCH], jester=False, roles=(*EVERYONE[:10], "Witch", "townsperson"))

    def calls():
        called = []
        while role := town.view["script"]["role"]:
            called.append(role)
            town.do(
                "choose", role=role, target=ESCORT if role == "mafia" and not town.dead else None
            )
        return called

    order = ["escort", "mafia", "vigilante", "detective", "doctor", "bodyguard", "Witch"]
    assert calls() == ["mason", *order]
    next_night(town.do("advance"))
    assert (town.dead, calls()) == ([ESCORT], order)


def test_a_lone_godfather_is_called_as_the_mafia():
    town = Town(5, roles=("godfather", "detective", "doctor", *["townsperson"] * 2), godfather=True)
    assert town.view["script"]["actors"] == (1,)
    assert town.night(godfather=4).dead == [4]


@pytest.mark.parametrize(
    ("players", "options", "cause"),
    [
        (5, {"masons": True, "jester": True}, "need 6 players, and there are 5"),
        (6, {"mafia": 2, "own_roles": [{"name": "Thug", "side": "mafia"}]}, "3 Mafia among 6"),
        (6, {"own_roles": [WITCH], "facilitator": "app"}, "“Witch” wakes at night"),
        (6, {"own_roles": [{"name": " DOCTOR"}]}, "The app has its own “DOCTOR”"),
        (6, {"own_roles": [WITCH, {"name": "ｗitch"}]}, "two are called “Witch”"),
        (6, {"own_roles": [{"name": "\u200b"}]}, "each needs a name"),
        (6, {"own_roles": [{"name": "W" * 25}]}, "room for 24"),
        (6, {"own_roles": [WITCH | {"description": "x" * 201}]}, "room for 200"),
        (6, {"own_roles": [WITCH | {"side": "moon"}]}, "is not town, mafia or alone"),
        (6, {"own_roles": [WITCH | {"count": 0}]}, "between 1 and 19"),
        (20, {"own_roles": [{"name": f"R{n}"} for n in range(9)]}, "room for 8"),
        (6, {"own_roles": "[" * 5000}, "give a list"),
        (6, {"own_roles": ["Witch"]}, "give a list"),
    ],
)
def test_a_mix_that_does_not_fit_is_refused_with_the_reason(players, options, cause):
    with pytest.raises(Refusal, match=cause):
        Match("mafia", players, **options)


def test_no_own_role_can_take_the_name_of_one_of_the_apps():
    names = {
        str(name).lower() for role in PRINTED + MORE for name in (role.key, role.plural) if name
    }
    assert names <= TAKEN_NAMES


@pytest.mark.parametrize("players", range(4, 41))
def test_every_named_mix_fits_the_group_that_it_is_offered_to(players):
    match = Match("mafia", players)
    mixes = match.game.set_up(match.asked, players).mixes
    assert [mix.is_chosen for mix in mixes] == [True] + [False] * (len(mixes) - 1)
    assert len(mixes) > (players > 4)
    for mix in mixes:
        assert len(Match("mafia", players, **mix.switches).state.mix) == players


def own_town():
    own = [WITCH, {"name": "Thug", "side": "mafia"}]
    roles = ("mafia", "detective", "doctor", "Witch", "Thug", "bodyguard", "townsperson")
    return Town(7, roles=roles, own_roles=own, bodyguard=True)


def test_an_own_role_on_the_mafias_side_is_one_more_mafia():
    town = own_town()
    assert town.seen_by(5)["roles"] == {1: "mafia", 5: "Thug"}
    assert "own" in town.refused("choose", role="mafia", target=5)
    assert town.night(detective=4).seen_by(2)["findings"] == {4: "Witch"}
    assert town.do("eliminate", target=1).winners is None
    assert town.night(mafia=7).do("eliminate", target=5).winners == [2, 3, 6, 7]


def test_a_strike_and_a_spare_wait_for_dawn_and_tell_nobody():
    town = own_town()
    before = town.seen_by(7)
    town.do("strike", target=7).do("strike", target=2).do("spare", target=2).do("spare", target=4)
    assert (town.seen_by(7), town.said) == (before, "")
    assert town.night(mafia=4, doctor=7, bodyguard=4).dead == [7]
    assert "struck Ben and Gus. The facilitator spared Ben and Dev" in story(town)


def test_a_strike_by_day_waits_for_the_next_dawn_and_can_be_undone():
    town = own_town().night().do("strike", target=7).do("strike", target=6).do("undo")
    assert next_night(town).dead == []
    assert town.night().dead == [7]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("strike", {"target": 7}), ("spare", {"target": 7}), ("end", {"winners": [1]})],
)
def test_only_a_facilitator_applies_powers_and_names_winners(kind, fields):
    assert "facilitator" in own_town().refused(kind, by=Viewer(4), **fields)
    assert "facilitator" in Town(facilitator="app").refused(kind, by=Viewer(1, True), **fields)


def test_the_facilitator_names_the_winners():
    town = own_town().do("leave", player=7)
    assert "Gus left" in town.refused("end", winners=[7])
    assert "not playing" in town.refused("end", winners=[9])
    assert town.do("end", winners=[4, 2]).winners == [2, 4]
    assert town.do("undo").do("end", winners=[]).winners == []
