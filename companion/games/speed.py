"""Speed: two players race to shed their cards, one rank up or down, with no turns."""

from typing import Annotated, assert_never

import msgspec

from companion.engine.actions import Adjust, Win
from companion.engine.answers import Checker, Verdict, unless_beyond_one_deck
from companion.engine.cards import (
    JOKER,
    RANKS,
    Card,
    Cards,
    one_of_rank,
    rank,
    rank_in_words,
    read_cards,
    show_card,
)
from companion.engine.fields import Number, Switch
from companion.engine.game import About, Preview, Query, View
from companion.engine.open_game import ALWAYS, OpenGame, no_scores, require_playing
from companion.engine.options import HouseRules
from companion.engine.refusals import Illegal, Refusal
from companion.engine.state import Ending, Seats, State
from companion.engine.words import Words, counted, joined, listed, say, who

_PILES = 2
_BOTH_HANDS = 10


class Options(HouseRules, frozen=True):
    jokers: Annotated[bool, Switch(say("Jokers are wild"))] = False
    wins: Annotated[
        int, Number(say("Games needed to win"), 1, 2000, sentence=say("First to {value:,} wins"))
    ] = 1

    @property
    def aim(self) -> Words:
        return say("first to {wins:,}", wins=self.wins) if self.wins > 1 else ""

    @property
    def cards_each(self) -> int:
        return 21 if self.jokers else 20


class SpeedState(State, frozen=True, kw_only=True):
    options: Options


class PlaysVerdict(Verdict, frozen=True):
    plays: list[Card]


def goes_on(card: Card, top: Card) -> bool:
    """
    >>> goes_on("AS", "KD"), goes_on("7S", "7D")
    (True, False)
    """
    if JOKER in (card, top):
        return True
    return (RANKS.index(rank(card)) - RANKS.index(rank(top))) % len(RANKS) in (1, len(RANKS) - 1)


def judge(options: Options, hand: str, against: str) -> PlaysVerdict:
    cards, tops = (read_cards(text, jokers=True, need_suits=False) for text in (hand, against))
    if JOKER in cards + tops and not options.jokers:
        raise Illegal("There is no joker in the deck unless the jokers rule is on.")
    if not 1 <= len(tops) <= _PILES:
        raise Illegal("Enter the top card of each of the two centre piles.")
    if not 1 <= len(cards) <= _BOTH_HANDS:
        raise Illegal("Enter the cards in one hand, or in both: up to ten.")
    plays = [card for card in cards if any(goes_on(card, top) for top in tops)]
    return unless_beyond_one_deck(_verdict(plays, tops), cards + tops)


def _verdict(plays: list[Card], tops: Cards) -> PlaysVerdict:
    if len(tops) < _PILES:
        reason: Words = say("A card may go on either centre pile, so it takes both to tell.")
        return PlaysVerdict(
            plays, good=None, verdict=say("Enter the other top card"), reason=reason
        )
    if not plays:
        reason = joined(map(_what_it_takes, dict.fromkeys(map(rank, tops))))
        return PlaysVerdict(plays, good=False, verdict=say("No card plays"), reason=reason)
    moves = [
        say(
            "{card} goes on {next}",
            card=_named(card),
            next=_named(next(t for t in tops if goes_on(card, t))),
        )
        for card in plays
    ]
    verdict = counted(len(plays), "Yes, {count} card plays", "Yes, {count} cards play")
    return PlaysVerdict(
        plays, good=True, verdict=verdict, reason=say("{moves}.", moves=joined(moves, "; "))
    )


def _named(card: Card) -> Words:
    return say("joker") if card == JOKER else show_card(card)


def _what_it_takes(top: str) -> Words:
    wanted = [one_of_rank(name) for name in RANKS if goes_on(name, top)]
    return say("The {top} takes {wanted}.", top=rank_in_words(top), wanted=listed(wanted, "or"))


class Shown(msgspec.Struct, frozen=True):
    round: int
    cards_each: int


class Tapped(Preview, frozen=True):
    answer: Verdict | None = None


FIRST_OUT = Ending("first-out", say("First out of cards"))
ENOUGH_GAMES = Ending("enough-games", say("First to {wins} games"))


class Speed(OpenGame[Options, SpeedState, Win]):
    about = About(
        "speed",
        say("Speed"),
        pitch=say("quick hands"),
        kit="cards",
        needs=say("the deck"),
        fewest=2,
        most=2,
        minutes=5,
        goal=say("Be first to play all your cards. There are no turns."),
    )
    rules = Options
    starter = ""
    plays = (Win,)
    endings = (*OpenGame.endings, FIRST_OUT, ENOUGH_GAMES)
    table_actions = (Adjust, *ALWAYS)
    checker = Checker(judge, say("Cards in hand"), say("Top cards"), RANKS, suits=False)

    def start(self, options: Options, seats: Seats, first: int) -> SpeedState:
        return SpeedState(options=options, seats=seats, scores=no_scores(seats))

    def play(self, state: SpeedState, action: Win) -> SpeedState:
        if not isinstance(action, Win):
            assert_never(action)
        player = action.player
        require_playing(state, player)
        state = state.scoring(player, 1).marking(player, say("Won"))
        state = state.saying("{player} won game {round}", player=who(player), round=state.round)
        return _check_for_winner(state.but(round=state.round + 1, cue="good"), player)

    def after_adjusting(self, state: SpeedState, player: int) -> SpeedState:
        return _check_for_winner(state, player)

    def total_label(self, options: Options) -> Words:
        return say("Wins")

    def show(self, state: SpeedState) -> Shown:
        return Shown(state.round, state.options.cards_each)

    def preview(self, state: SpeedState, draft: Query) -> Tapped | None:
        if not draft.get("hand") or not draft.get("against"):
            return None
        try:
            return Tapped(judge(state.options, draft["hand"], draft["against"]))
        except Refusal as refusal:
            return Tapped(problem=refusal.words)

    def rulebook(self, options: Options) -> View:
        return {
            "cards_each": options.cards_each,
            "goes_on": {top: [each for each in RANKS if goes_on(each, top)] for top in ("7", "A")},
        }


def _check_for_winner(state: SpeedState, player: int) -> SpeedState:
    wins = state.options.wins
    if state.scores[player] < wins:
        return state
    return state.won_by((player,), FIRST_OUT if wins == 1 else ENOUGH_GAMES)


game = Speed()
