import pytest

from companion.games import CATALOGUE
from companion.match.results import Result
from companion.table import lobby, starting
from companion.table.model import Outside
from tests.support.phone import NAMES
from tests.support.table import HOST, OUTSIDE, entered, refused, started, table_of


def test_the_first_player_and_the_deal_come_from_the_shuffle_that_is_handed_in():
    table, backwards = table_of(*NAMES[:4]), Outside(77, list.reverse)
    assert started(table, "farkle", "draw", backwards).on[-1].state.turn == 4
    match = started(table, "mafia", outside=backwards).on[-1]
    assert list(match.state.roles.values()) == ["townsperson", "doctor", "detective", "mafia"]
    assert (match.started_at, [entry.entered_at for entry in match.unsaved]) == (77, [77])


def test_a_refusal_names_players_even_one_added_by_the_same_request():
    wanted = lobby.Plan("farkle", newcomers="Ana, Ben, Cleo", away=[3], starter=3, begin=True)
    assert "Cleo cannot start" in refused(lobby.plan, table_of(), HOST, wanted, OUTSIDE)
    table = started(table_of("Ana", "Ben"), "farkle")
    assert "It is Ana’s turn, not Ben’s" in refused(entered, table, "host", "farkle", player=2)


def test_a_rematch_passes_the_start_on_and_can_be_taken_back_until_it_is_played():
    table = entered(started(table_of("Ana", "Ben"), "farkle"), "host", "end")
    table = starting.rematch(table, HOST, 1, OUTSIDE, on_the_phone=False)
    assert (table.on[-1].number, table.on[-1].state.turn) == (2, 2)
    assert starting.take_back(table, HOST, 2).agenda.started == 1
    assert refused(starting.take_back, entered(table, "host", "farkle"), HOST, 2).startswith(
        "conflict"
    )


def test_a_result_keeps_a_key_and_is_put_into_words_when_shown():
    table = started(table_of("Ana", "Ben"), "farkle", target=2000)
    match = entered(table, "host", "bank", points=2000).on[-1]
    assert match.result.ending == "target"
    assert str(match.result.reason(match.game, match.options)) == "First to 2,000"


@pytest.mark.parametrize("slug", CATALOGUE)
def test_every_ending_has_a_key_of_its_own_and_can_be_put_into_words(slug):
    game = CATALOGUE[slug]
    results = [Result((), {}, (), ending.key) for ending in game.endings]
    assert len({ending.key for ending in game.endings if ending.key}) == len(game.endings) > 0
    assert not [each for each in results if "{" in str(each.reason(game, game.rules()))]
