"""The four ways in which a round ends, and who wins each."""

from collections.abc import Mapping
from typing import Annotated

from companion.engine.actions import Action
from companion.engine.cards import Cards, require_one_deck
from companion.engine.fields import Choice, PerSeat, Seat
from companion.engine.open_game import best, require_answers, require_playing
from companion.engine.refusals import Illegal, Malformed
from companion.engine.state import Seats, State
from companion.engine.words import Words, all_of, say, who
from companion.games.tonk.chips import RoundResult
from companion.games.tonk.hands import HAND_SIZE, TotalOrCards, tonk_strength, total_of
from companion.games.tonk.options import Options

ROUND_ENDINGS = {
    "knock": say("Knock"),
    "out": say("Went out"),
    "tonk": say("Tonk"),
    "stock": say("Pile ran out"),
}


class Round(Action, frozen=True, tag="round"):
    label = say("A round")
    ending: Annotated[str, Choice(say("How it ended"), ROUND_ENDINGS)]
    player: Annotated[int | None, Seat(say("Who ended it"), nobody=True)] = None
    hands: Annotated[dict[int, int | Cards], PerSeat(say("Hands"), TotalOrCards(say("Hand")))] = {}


def referee_round(state: State, options: Options, entry: Round) -> tuple[RoundResult, Words]:
    """The result, and how to announce it."""
    require_playing(state, *entry.hands)
    totals, players, player = _totals(entry.hands), state.playing, entry.player
    if entry.ending == "stock":
        if player:
            raise Illegal("Nobody ends a round when the draw pile runs out: leave the player out.")
        require_answers(totals, players, say("the hand"))
        lowest = best(totals, players, lowest=True)
        said = say(
            "The pile ran out, and {lowest} won with {total}",
            lowest=all_of(lowest),
            total=totals[lowest[0]],
        )
        return result_for(lowest, players, totals), said
    if not player:
        raise Malformed("Say who ended the round.")
    require_playing(state, player)
    if entry.ending == "knock":
        return _knock(player, players, totals, options)
    if entry.ending == "tonk":
        return _tonk(player, players, entry.hands, options)
    if totals.get(player):
        raise Illegal(
            "{player} went out, so cannot hold {total}.", player=who(player), total=totals[player]
        )
    return result_for((player,), players, totals), say("{player} went out", player=who(player))


def require_cards_in_hand(entry: Round) -> None:
    for player, hand in entry.hands.items():
        if hand == 0 and (entry.ending, entry.player) != ("out", player):
            raise Illegal(
                "A hand counts at least 1. With no cards, {player} went out.", player=who(player)
            )


def result_for(winners: Seats, players: Seats, totals: Mapping[int, int]) -> RoundResult:
    return RoundResult(
        winners, tuple(player for player in players if player not in winners), totals
    )


def _totals(hands: Mapping[int, int | Cards]) -> dict[int, int]:
    shown = {player: hand for player, hand in hands.items() if not isinstance(hand, int)}
    require_one_deck(sum(shown.values(), ()))
    for player, cards in shown.items():
        if not 1 <= len(cards) <= HAND_SIZE:
            raise Illegal(
                "{player} holds one to five cards, not {count}.",
                player=who(player),
                count=len(cards),
            )
    return {player: total_of(hand) for player, hand in hands.items()}


def _knock(
    knocker: int, players: Seats, totals: Mapping[int, int], options: Options
) -> tuple[RoundResult, Words]:
    require_answers(totals, players, say("the hand"))
    lowest = best(totals, players, lowest=True)
    if lowest == (knocker,) or (knocker in lowest and options.knock_ties == "knocker"):
        return result_for((knocker,), players, totals), say(
            "{knocker} knocked with {own} and won", knocker=who(knocker), own=totals[knocker]
        )
    winners = tuple(player for player in lowest if player != knocker)
    said = say(
        "{knocker} knocked with {own} and was caught. {winners} won with {total}",
        knocker=who(knocker),
        own=totals[knocker],
        winners=all_of(winners),
        total=totals[winners[0]],
    )
    return result_for(winners, players, totals)._replace(caught=knocker), said


def _tonk(
    caller: int, players: Seats, hands: Mapping[int, int | Cards], options: Options
) -> tuple[RoundResult, Words]:
    totals = _totals(hands)
    for player, hand in hands.items():
        if not isinstance(hand, int) and len(hand) != HAND_SIZE:
            raise Illegal(
                "A Tonk comes on the deal, when {player} has five cards.", player=who(player)
            )
    strengths = {player: tonk_strength(total, options) for player, total in totals.items()}
    if caller in totals and not strengths[caller]:
        needs = say("49, 50, or 15 or less") if options.low_tonk else say("49 or 50")
        raise Illegal(
            "{caller}’s {total} is no Tonk, which takes {needs}.",
            caller=who(caller),
            total=totals[caller],
            needs=needs,
        )
    winners: Seats = (caller,)
    if any(strengths.values()):
        require_answers(totals, winners, say("the hand, to compare two Tonks,"))
        winners = best(strengths, tuple(player for player in players if player in totals))
    said = say("{winners} won with a Tonk", winners=all_of(winners))
    return result_for(winners, players, totals)._replace(tonk=True), said
