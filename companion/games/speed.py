"""Speed: two players race to shed their cards, one rank up or down, with no turns."""

from typing import Annotated

from companion.engine.actions import Action, Adjust, Win
from companion.engine.cards import (
    JOKER,
    RANKS,
    Card,
    Cards,
    deck_warning,
    one_of_rank,
    rank,
    rank_in_words,
    read_cards,
    show_card,
)
from companion.engine.fields import Number, Switch
from companion.engine.game import About, Checker, Query, View
from companion.engine.open_game import ALWAYS, OpenGame, no_scores, require_playing
from companion.engine.options import HouseRules
from companion.engine.refusals import Illegal, Refusal
from companion.engine.state import Seats, State
from companion.engine.words import counted, listed, who

_PILES = 2
_BOTH_HANDS = 10


class Options(HouseRules, frozen=True):
    jokers: Annotated[bool, Switch("Jokers are wild")] = False
    wins: Annotated[int, Number("Games needed to win", 1, 2000)] = 1


class Sheet(State, frozen=True, kw_only=True):
    options: Options


def goes_on(card: Card, top: Card) -> bool:
    """
    >>> goes_on("AS", "KD"), goes_on("7S", "7D")
    (True, False)
    """
    if JOKER in (card, top):
        return True
    return (RANKS.index(rank(card)) - RANKS.index(rank(top))) % len(RANKS) in (1, len(RANKS) - 1)


def judge(options: Options, hand: str, against: str) -> View:
    cards, tops = (read_cards(text, jokers=True, need_suits=False) for text in (hand, against))
    if JOKER in cards + tops and not options.jokers:
        raise Illegal("There is no joker in the deck unless the jokers rule is on.")
    if not 1 <= len(tops) <= _PILES:
        raise Illegal("Enter the top card of each of the two centre piles.")
    if not 1 <= len(cards) <= _BOTH_HANDS:
        raise Illegal("Enter the cards in one hand, or in both: up to ten.")
    plays = [card for card in cards if any(goes_on(card, top) for top in tops)]
    return {"plays": plays} | _verdict(plays, tops) | deck_warning(cards + tops)


def _verdict(plays: list[Card], tops: Cards) -> View:
    if len(tops) < _PILES:
        reason = "A card may go on either centre pile, so it takes both to tell."
        return {"good": None, "verdict": "Enter the other top card", "reason": reason}
    if not plays:
        reason = " ".join(map(_what_it_takes, dict.fromkeys(map(rank, tops))))
        return {"good": False, "verdict": "No card plays", "reason": reason}
    moves = [
        f"{show_card(card)} goes on {show_card(next(t for t in tops if goes_on(card, t)))}"
        for card in plays
    ]
    verdict = f"Yes, {counted(len(plays), 'card plays', 'cards play')}"
    return {"good": True, "verdict": verdict, "reason": "; ".join(moves) + "."}


def _what_it_takes(top: str) -> str:
    wanted = [one_of_rank(name) for name in RANKS if goes_on(name, top)]
    return f"The {rank_in_words(top)} takes {listed(wanted, 'or')}."


class Speed(OpenGame[Options, Sheet]):
    about = About(
        "speed", "Speed", pitch="no turns", kit="cards", needs="the deck", fewest=2, most=2
    )
    rules = Options
    plays = (Win,)
    table_actions = (Adjust, *ALWAYS)
    checker = Checker(judge, "Cards in hand", "Top cards", RANKS, suits=False)

    def start(self, options: Options, seats: Seats, first: int) -> Sheet:
        return Sheet(options=options, seats=seats, scores=no_scores(seats))

    def play(self, state: Sheet, action: Action) -> Sheet:
        assert isinstance(action, Win)
        player = action.player
        require_playing(state, player)
        state = state.scoring(player, 1).marking(player, "Won")
        state = state.saying(f"{who(player)} won game {state.round}")
        return _check_for_winner(state.but(round=state.round + 1, cue="good"), player)

    def after_adjusting(self, state: Sheet, player: int) -> Sheet:
        return _check_for_winner(state, player)

    def total_label(self, options: Options) -> str:
        return "Wins"

    def show(self, state: Sheet) -> View:
        return {"round": state.round, **self.rulebook(state.options)}

    def preview(self, state: Sheet, draft: Query) -> View:
        if not draft.get("hand") or not draft.get("against"):
            return {}
        try:
            return judge(state.options, draft["hand"], draft["against"])
        except Refusal as refusal:
            return {"problem": refusal.message}

    def rulebook(self, options: Options) -> View:
        return {
            "cards_each": 21 if options.jokers else 20,
            "goes_on": {top: [each for each in RANKS if goes_on(each, top)] for top in ("7", "A")},
        }


def _check_for_winner(state: Sheet, player: int) -> Sheet:
    wins = state.options.wins
    if state.scores[player] < wins:
        return state
    return state.won_by((player,), "First out of cards" if wins == 1 else f"First to {wins} games")


game = Speed()
