"""The four ways in which a round ends, and who wins each."""

from collections.abc import Mapping
from typing import Annotated

from companion.engine.actions import Action
from companion.engine.cards import Cards, read_cards, require_one_deck, show_cards
from companion.engine.fields import Choice, Field, PerSeat, Seat
from companion.engine.numbers import read_number
from companion.engine.open_game import best, require_answers, require_playing
from companion.engine.refusals import Illegal, Malformed
from companion.engine.state import Seats, State
from companion.engine.text import fold, quoted
from companion.engine.words import all_of, who
from companion.games.tonk.chips import RoundResult
from companion.games.tonk.hands import HAND_SIZE, HIGHEST_HAND, points, tonk_strength
from companion.games.tonk.options import Options

ROUND_ENDINGS = {"knock": "Knock", "out": "Went out", "tonk": "Tonk", "stock": "Pile ran out"}


class TotalOrCards(Field):
    """A lone number is a total. Suits may be left off cards, since they count for nothing."""

    def read(self, raw: object) -> int | Cards:
        lone_number = isinstance(raw, str) and fold(raw).lstrip("-−+").isdecimal()
        if isinstance(raw, list) or (isinstance(raw, str) and not lone_number):
            return read_cards(raw, need_suits=False)
        if not 0 <= (total := read_number(raw)) <= HIGHEST_HAND:
            raise Illegal(f"No hand counts {quoted(total)}: five cards make at most 50.")
        return total

    def show(self, value: int | Cards) -> str:
        return str(value) if isinstance(value, int) else show_cards(value)


class Round(Action, frozen=True, tag="round"):
    label = "A round"
    ending: Annotated[str, Choice("How it ended", ROUND_ENDINGS)]
    player: Annotated[int | None, Seat("Who ended it", nobody=True)] = None
    hands: Annotated[dict[int, int | Cards], PerSeat("Hands", TotalOrCards("Hand"))] = {}


def referee_round(state: State, options: Options, entry: Round) -> tuple[RoundResult, str]:
    """The result, and how to announce it."""
    require_playing(state, *entry.hands)
    totals, players, player = _totals(entry.hands), state.playing, entry.player
    if entry.ending == "stock":
        if player:
            raise Illegal("Nobody ends a round when the draw pile runs out: leave the player out.")
        require_answers(totals, players, "the hand")
        lowest = best(totals, players, lowest=True)
        said = f"The pile ran out, and {all_of(lowest)} won with {totals[lowest[0]]}"
        return result_for(lowest, players, totals), said
    if not player:
        raise Malformed("Say who ended the round.")
    require_playing(state, player)
    if entry.ending == "knock":
        return _knock(player, players, totals, options)
    if entry.ending == "tonk":
        return _tonk(player, players, entry.hands, options)
    if totals.get(player):
        raise Illegal(f"{who(player)} went out, so cannot hold {totals[player]}.")
    return result_for((player,), players, totals), f"{who(player)} went out"


def result_for(winners: Seats, players: Seats, totals: Mapping[int, int]) -> RoundResult:
    return RoundResult(
        winners, tuple(player for player in players if player not in winners), totals
    )


def _totals(hands: Mapping[int, int | Cards]) -> dict[int, int]:
    shown = {player: hand for player, hand in hands.items() if not isinstance(hand, int)}
    require_one_deck(sum(shown.values(), ()))
    for player, cards in shown.items():
        if not 1 <= len(cards) <= HAND_SIZE:
            raise Illegal(f"{who(player)} holds one to five cards, not {len(cards)}.")
    return {p: hand if isinstance(hand, int) else points(hand) for p, hand in hands.items()}


def _knock(
    knocker: int, players: Seats, totals: Mapping[int, int], options: Options
) -> tuple[RoundResult, str]:
    require_answers(totals, players, "the hand")
    lowest = best(totals, players, lowest=True)
    knocked = f"{who(knocker)} knocked with {totals[knocker]}"
    if lowest == (knocker,) or (knocker in lowest and options.knock_ties == "knocker"):
        return result_for((knocker,), players, totals), f"{knocked} and won"
    winners = tuple(player for player in lowest if player != knocker)
    said = f"{knocked} and was caught. {all_of(winners)} won with {totals[winners[0]]}"
    return result_for(winners, players, totals)._replace(caught=knocker), said


def _tonk(
    caller: int, players: Seats, hands: Mapping[int, int | Cards], options: Options
) -> tuple[RoundResult, str]:
    totals = _totals(hands)
    for player, hand in hands.items():
        if not isinstance(hand, int) and len(hand) != HAND_SIZE:
            raise Illegal(f"A Tonk comes on the deal, when {who(player)} has five cards.")
    strengths = {player: tonk_strength(total, options) for player, total in totals.items()}
    if caller in totals and not strengths[caller]:
        needs = "49, 50, or 15 or less" if options.low_tonk else "49 or 50"
        raise Illegal(f"{who(caller)}’s {totals[caller]} is no Tonk, which takes {needs}.")
    winners: Seats = (caller,)
    if any(strengths.values()):
        require_answers(totals, winners, "the hand, to compare two Tonks,")
        winners = best(strengths, tuple(player for player in players if player in totals))
    said = f"{all_of(winners)} won with a Tonk"
    return result_for(winners, players, totals)._replace(tonk=True), said
