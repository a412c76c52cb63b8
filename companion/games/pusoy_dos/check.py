"""Pusoy Dos questions that need no table."""

from companion.engine.cards import Cards, deck_warning, read_cards, show_cards
from companion.engine.game import View
from companion.engine.refusals import Illegal
from companion.engine.words import sentence_case
from companion.games.pusoy_dos.combinations import (
    combination,
    compare,
    rule_for,
    why_no_combination,
)
from companion.games.pusoy_dos.options import Options


def judge(options: Options, hand: str, against: str) -> View:
    cards, on_table = read_cards(hand), read_cards(against)
    return _judge(options, cards, on_table) | deck_warning(cards + on_table)


def _judge(options: Options, cards: Cards, on_table: Cards) -> View:
    if not cards:
        raise Illegal("Enter the cards that you want to play.")
    play, table = combination(cards, options), combination(on_table, options)
    if on_table and not table:
        raise Illegal(f"{show_cards(on_table)} is no combination. {why_no_combination(on_table)}")
    if not play:
        answer = {"kind": None, "good": False, "verdict": "No combination"}
        unplayable = {"result": None, "playable": False} if table else {}
        return answer | unplayable | {"reason": why_no_combination(cards)}
    named = {"kind": play.kind, "hand_name": play.name}
    if not table:
        reason = f"{rule_for(play.kind, options)}."
        return named | {"good": True, "verdict": sentence_case(play.name), "reason": reason}
    comparison = compare(play, table, options)
    return named | {
        **comparison._asdict(),
        "against_name": table.name,
        "good": comparison.playable,
        "verdict": "Yes, it beats it" if comparison.playable else "No, it cannot be played",
    }
