from companion.engine.game import Viewer
from companion.table import people, preferences, seats
from companion.table.grants import LASTS
from companion.table.model import Outside
from companion.table.people import Edit
from tests.support.table import HOST, OUTSIDE, refused, started, table_of


def names(table):
    return [person.name for person in table.people]


def test_a_decision_leaves_the_table_that_it_was_given_alone():
    before = table_of("Ana", "Ben", phones=["Ben"])
    after = people.edit(before, HOST, 2, Edit(name="Benny", seat=1, host=True), OUTSIDE)
    assert (names(after), after.host_seat, after.viewer("host")) == (["Benny", "Ana"], 2, Viewer())
    assert (names(before), before.host_seat, before.viewer("host")) == (["Ana", "Ben"], None, HOST)


def test_a_player_may_change_only_their_own_name():
    table, ben = table_of("Ana", "Ben"), Viewer(2)
    assert names(people.edit(table, ben, 2, Edit("Benny"), OUTSIDE)) == ["Ana", "Benny"]
    for player, wanted in [(1, Edit("X")), (2, Edit(seat=1)), (2, Edit("X", host=True))]:
        assert refused(people.edit, table, ben, player, wanted, OUTSIDE).startswith("forbidden")


def test_someone_removed_leaves_the_match_and_comes_back_to_their_id_and_place():
    table = started(table_of("Ana", "Ben", "Cleo", phones=["Ben"]), "farkle")
    table = people.remove(table, HOST, 2, OUTSIDE)
    assert (table.on[-1].state.playing, table.viewer("Ben")) == ((1, 3), Viewer())
    table = people.add_players(table, HOST, "Dev, BEN")
    assert [person[:2] for person in table.people] == [
        (1, "Ana"),
        (2, "BEN"),
        (3, "Cleo"),
        (4, "Dev"),
    ]


def test_the_sheet_goes_to_the_host_when_its_keeper_loses_their_phone():
    table = preferences.prefer(table_of("Ana", "Ben", phones=["Ana"]), HOST, {"scorekeeper": 1})
    table = started(table, "farkle")
    assert [table.may_enter(each, table.on[-1]) for each in (Viewer(1), HOST)] == [True, False]
    table = people.edit(table, HOST, 1, Edit(free=True), OUTSIDE)
    assert preferences.scorekeeper(table) == "host"


def test_a_pass_lasts_by_the_clock_that_it_is_handed():
    table = seats.give_pass(table_of("Ana"), HOST, 1, "secret", Outside(5000, None))
    in_time, late = (Outside(5000 + LASTS["pass"] + more, None) for more in (-1, 0))
    assert seats.use_pass(table, "new", "secret", in_time).viewer("new") == Viewer(1)
    assert str(seats.DEAD_PASS) in refused(seats.use_pass, table, "new", "secret", late)


def test_a_pass_can_be_taken_again_only_by_the_phone_that_took_it():
    table = seats.give_pass(table_of("Ana", phones=["Ana"]), HOST, 1, "secret", OUTSIDE)
    table = seats.use_pass(table, "new", "secret", OUTSIDE)
    assert (table.viewer("Ana"), table.viewer("new")) == (Viewer(), Viewer(1))
    assert seats.use_pass(table, "new", "secret", OUTSIDE) is table
    assert str(seats.DEAD_PASS) in refused(seats.use_pass, table, "third", "secret", OUTSIDE)
