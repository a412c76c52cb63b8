"""Pusoy Dos questions that need no table."""

from msgspec import UNSET, UnsetType

from companion.engine.answers import Verdict, unless_beyond_one_deck
from companion.engine.cards import Cards, read_cards, show_cards
from companion.engine.refusals import Illegal
from companion.engine.words import say, sentence_case
from companion.games.pusoy_dos.combinations import (
    combination,
    compare,
    rule_for,
    why_no_combination,
)
from companion.games.pusoy_dos.options import Options


class PlayVerdict(Verdict, frozen=True):
    kind: str | None
    result: str | UnsetType | None = UNSET
    playable: bool | UnsetType = UNSET


def judge(options: Options, hand: str, against: str) -> PlayVerdict:
    cards, on_table = read_cards(hand), read_cards(against)
    return unless_beyond_one_deck(_judge(options, cards, on_table), cards + on_table)


def _judge(options: Options, cards: Cards, on_table: Cards) -> PlayVerdict:
    if not cards:
        raise Illegal("Enter the cards that you want to play.")
    play, table = combination(cards, options), combination(on_table, options)
    if on_table and not table:
        raise Illegal(
            "{on_table} is no combination. {why_no_combination}",
            on_table=show_cards(on_table),
            why_no_combination=why_no_combination(on_table),
        )
    if not play:
        return PlayVerdict(
            kind=None,
            result=None if table else UNSET,
            playable=False if table else UNSET,
            good=False,
            verdict=say("No combination"),
            reason=why_no_combination(cards),
        )
    if not table:
        name, reason = play.name, say("{rule}.", rule=rule_for(play.kind, options))
        return PlayVerdict(
            play.kind, good=True, verdict=sentence_case(name), reason=reason, hand_name=name
        )
    result, playable, reason = compare(play, table, options)
    return PlayVerdict(
        kind=play.kind,
        result=result,
        playable=playable,
        good=playable,
        verdict=say("Yes, it beats it") if playable else say("No, it cannot be played"),
        reason=reason,
        hand_name=play.name,
        against_name=table.name,
    )
