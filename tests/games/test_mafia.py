"""Mafia's rules. Ana (and of eight, Hana) is Mafia, Ben the Detective, and Cleo the Doctor."""

from itertools import permutations

import pytest

from companion.engine.game import Viewer
from companion.engine.refusals import Illegal
from tests.support.match import Match, spell_out
from tests.support.town import ANA, BEN, CLEO, DEV, ELI, FAY, GUS, HANA, Town


@pytest.mark.parametrize(("players", "mafia"), [(4, 1), (7, 1), (8, 2), (11, 2), (12, 3), (40, 3)])
def test_the_mix_follows_the_size_of_the_group(players, mafia):
    assert Match("mafia", players).options.mafia == mafia


def test_the_mafia_must_be_fewer_than_the_rest():
    with pytest.raises(Illegal, match="fewer than the rest"):
        Match("mafia", 6, mafia=3)


def test_with_one_of_two_mafia_out_play_goes_on_and_the_partner_stays_hidden():
    town = Town(8).night().do("eliminate", target=ANA)
    assert town.winners is None
    assert town.seen_by(DEV)["roles"] == {ANA: "mafia", DEV: "townsperson"}
    assert town.night(mafia=DEV).do("eliminate", target=HANA).winners == [2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("order", list(permutations([ANA, BEN, CLEO])))
def test_an_attacked_detective_or_doctor_still_acts_in_any_order(order):
    rest = dict.fromkeys([DEV, ELI, FAY, GUS], ANA)
    picks = {ANA: BEN, BEN: ANA, CLEO: DEV}
    town = Town(facilitator="app").picks({player: picks[player] for player in order} | rest)
    assert (town.dead, town.seen_by(BEN)["findings"]) == ([BEN], {ANA: "mafia"})
    picks = {ANA: CLEO, BEN: ANA, CLEO: CLEO}
    assert Town(facilitator="app").picks({p: picks[p] for p in order} | rest).dead == []


def test_a_quiet_night_does_not_say_why():
    assert Town().night(mafia=DEV, doctor=DEV).said == Town().night().said


def test_mafia_who_disagree_get_the_earliest_pick_and_see_each_others():
    town = Town(8, facilitator="app").picks({ANA: DEV, HANA: ELI})
    assert town.seen_by(ANA)["mafia_picks"] == {HANA: ELI}
    assert town.seen_by(BEN)["mafia_picks"] == {}
    assert town.picks({ANA: FAY}).do("advance").dead == [ELI]


def test_a_forbidden_pick_is_accepted_void_and_warned_of_in_secret():
    town = Town(8, facilitator="app").picks({ANA: HANA, DEV: HANA})
    assert "own" in town.seen_by(ANA)["warnings"][HANA]
    assert town.seen_by(DEV)["warnings"] == {}
    assert town.do("advance").dead == []
    assert "own" in Town(8).refused("choose", role="mafia", target=HANA)


def test_three_quick_picks_store_one():
    town = Town(facilitator="app").picks({ANA: DEV}).picks({ANA: ELI}).picks({ANA: FAY})
    assert town.state.picks == {ANA: FAY}


def test_the_night_waits_for_everyone_whichever_roles_are_alive():
    town = Town(facilitator="app").picks(
        {ANA: DEV, BEN: DEV, CLEO: ELI, DEV: ANA, ELI: ANA, FAY: ANA}
    )
    assert (town.state.phase, town.seen_by(BEN)["findings"]) == ("night", {})
    assert town.picks({GUS: ANA}).state.phase == "day"


def test_the_script_calls_a_role_that_is_out():
    town = Town().night(mafia=BEN).do("eliminate", target=None)
    script = town.do("choose", role="mafia", target=DEV).view["script"]
    assert (script["role"], script["actors"]) == ("detective", ())
    assert town.night(detective=ANA).seen_by(BEN)["findings"] == {}


def test_someone_leaving_at_night_tells_nothing_until_dawn():
    town = Town(facilitator="app").picks({BEN: DEV}).do("leave", player=ANA)
    assert (town.winners, town.seen_by(DEV)["roles"]) == (None, {DEV: "townsperson"})
    town.picks(dict.fromkeys([CLEO, DEV, ELI, FAY], BEN))
    assert town.state.phase == "night"
    assert town.picks({GUS: BEN}).winners == [2, 3, 4, 5, 6, 7]


def test_most_of_the_living_can_move_on_without_the_host():
    town = Town(facilitator="app").picks({ANA: DEV, BEN: DEV, CLEO: ELI, DEV: ANA})
    assert "your own turn" in town.refused("move-on", by=Viewer(ELI))
    for player in (ANA, BEN, CLEO):
        assert town.do("move-on", by=Viewer(player)).state.phase == "night"
    assert town.do("move-on", by=Viewer(DEV)).dead == [DEV]


def test_a_tie_gets_one_run_off():
    town = Town().night().votes({ANA: BEN, BEN: ANA, CLEO: None})
    assert town.seen_by(DEV)["votes"] == {}
    assert "themselves" in town.refused("vote", by=Viewer(DEV), target=DEV)
    town.do("advance")
    assert (town.view["candidates"], town.view["votes"]) == ((1, 2), {1: 2, 2: 1, 3: None})
    assert "between Ana and Ben" in town.refused("vote", by=Viewer(DEV), target=CLEO)
    town.votes({ANA: BEN, DEV: ANA}).do("advance")
    assert (town.dead, town.state.phase, town.state.day) == ([], "night", 2)


def test_those_who_are_out_neither_act_nor_are_targets():
    town = Town().night(mafia=DEV)
    assert "Dev is out" in town.refused("vote", by=Viewer(DEV), target=ANA)
    assert "Dev is out" in town.refused("vote", by=Viewer(ANA), target=DEV)
    assert "at night" in town.refused("choose", role="mafia", target=ELI)


def test_only_a_facilitator_takes_back_a_slip_and_the_table_is_told():
    town = Town().night().do("vote", player=BEN, target=DEV).votes({CLEO: ANA})
    assert town.do("undo").said == "The facilitator took back the last entry"
    assert town.state.votes == {CLEO: ANA}
    assert town.do("eliminate", target=DEV).do("undo").dead == []
    assert "Only a facilitator" in town.refused("undo", by=Viewer(ANA))
    assert "Only a facilitator" in Town(facilitator="app").refused("undo")
    assert "nothing to take back" in Town(begin=False).refused("undo")


def test_dealing_by_hand():
    town = Match("mafia", 4, deal="by-hand").do("assign", player=ANA, role="doctor")
    assert "No Doctor role is left" in town.refused("assign", player=BEN, role="doctor")
    assert "Give a role to Ben, Cleo and Dev" in town.refused("advance")
    town.each("assign", "player", BEN, CLEO, DEV)
    assert sorted(town.view["roles"].values()) == ["detective", "doctor", "mafia", "townsperson"]


def test_the_story_is_told_only_at_the_end():
    town = Town(5).night(mafia=DEV, detective=ANA, doctor=DEV)
    assert "story" not in town.view
    story = town.do("eliminate", target=ANA).seen_by(None)["story"]
    assert [spell_out(" ".join(chapter["lines"])) for chapter in story] == [
        "The Mafia attacked Dev. The Detective looked into Ana, Mafia. The Doctor saved Dev. "
        "Nobody was eliminated.",
        "Ana was voted out. Ana was Mafia.",
    ]


@pytest.mark.parametrize("closes_the_day", [True, False])
def test_a_verdict_stands_at_once_and_night_falls_on_advance_or_the_first_pick(closes_the_day):
    town = Town().night().do("eliminate", target=DEV)
    assert (town.dead, town.state.phase) == ([DEV], "day")
    assert "vote is over" in town.refused("vote", by=Viewer(ANA), target=ELI)
    if closes_the_day:
        assert town.do("advance").state.phase == "night"
    assert town.night(mafia=ELI).dead == [DEV, ELI]
    assert town.do("eliminate", target=ANA).do("advance").state.phase == "over"
    assert "over" in town.refused("advance")


def test_those_who_voted_for_a_leaver_vote_again():
    town = (
        Town(facilitator="app").do("advance").votes(dict.fromkeys([ANA, BEN, CLEO, ELI, FAY], DEV))
    )
    town.votes({GUS: BEN}).do("leave", player=DEV)
    assert (town.state.phase, town.state.votes) == ("day", {GUS: BEN})


def test_a_passed_phone_shows_nobodys_secrets_between_two_people():
    host = Viewer(ANA, host=True)
    town = Town(4, facilitator="app").picks({ANA: DEV, CLEO: DEV, DEV: ANA})
    assert town.do("lend", by=host, player=BEN).shown_to(host)["role"] == "detective"
    assert spell_out(town.seen_by(DEV)["loans"]) == "The host’s phone was passed to Ben"
    assert town.do("choose", by=host, target=ANA).do("ready", by=host).state.phase == "day"
    covered = town.shown_to(host)
    assert covered == town.seen_by(None) | {name: covered[name] for name in ("hand_over", "may")}
    assert town.do("lend", by=host, player=None).shown_to(host)["role"] == "mafia"


def test_a_second_look_at_a_seat_is_announced_as_one():
    town = Town(4, facilitator="app")
    for player in (BEN, CLEO, BEN):
        town.do("lend", by=Viewer(ANA, host=True), player=player)
    assert spell_out(town.seen_by(DEV)["loans"]).endswith("to Cleo and Ben (2 times)")


def test_everyone_is_asked_to_peek_at_dawn_until_the_detective_is_known_to_be_out():
    town = Town(facilitator="app").picks({ANA: BEN}).do("advance")
    assert town.dead == [BEN]
    assert "peek" in town.seen_by(None)["narration"]
    town = Town(facilitator="app", reveal_night_victims=True).picks({ANA: BEN}).do("advance")
    assert "peek" not in town.seen_by(None)["narration"]
    assert "peek" not in Town(facilitator="app", first_phase="day").seen_by(None)["narration"]


def test_a_role_is_told_which_picks_are_void_before_it_makes_one():
    town = Town(facilitator="app", self_save=False)
    assert [town.seen_by(player)["limits"] for player in (ANA, BEN, CLEO, DEV)] == [
        ["The Mafia cannot pick one of their own."],
        ["The Detective must look into someone else."],
        ["The Doctor may not save themselves."],
        [],
    ]


def test_leaving_a_deal_by_hand_never_takes_the_mafia_role_away():
    town = Match("mafia", 5, deal="by-hand").each("leave", "player", ELI)
    town.each("assign", "player", ANA, BEN, CLEO, DEV)
    assert sorted(town.view["roles"].values()) == ["detective", "doctor", "mafia", "townsperson"]
