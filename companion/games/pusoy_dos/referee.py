"""Pusoy Dos: beat the combination on the table, and be first out of cards."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, assert_never, get_args

import msgspec

from companion.engine.actions import Action, TurnAction, Win
from companion.engine.answers import Checker
from companion.engine.cards import DECK, SUITS, Cards, count_cards, read_cards, show_cards
from companion.engine.feats import Feat, FeatKind
from companion.engine.fields import Number, PerSeat, SomeCards, Switch
from companion.engine.game import About, Circumstances, Preview, Query, View
from companion.engine.open_game import OpenGame, best, no_scores, require_answers, require_playing
from companion.engine.refusals import Illegal, Refusal
from companion.engine.state import Ending, Moment, Seats, State
from companion.engine.words import Words, say, who
from companion.games.pusoy_dos import check
from companion.games.pusoy_dos.combinations import (
    KINDS,
    LONGEST_PLAY,
    LOWEST_CARD,
    RANK_ORDER,
    SUIT_ORDER,
    combination,
    compare,
    name_of_kind,
    rule_for,
    why_no_combination,
)
from companion.games.pusoy_dos.options import HAND_SIZE, Options

_RIGHT = -1


class Play(TurnAction, frozen=True, tag="play"):
    label = say("Cards played")
    cards: Annotated[Cards, SomeCards(say("Cards"))]
    anyway: Annotated[bool, Switch(say("The table let it stand"))] = False


class Pass(TurnAction, frozen=True, tag="pass"):
    label = say("A pass")


class Round(Action, frozen=True, tag="round"):
    label = say("Cards left in a round")
    left: Annotated[
        dict[int, int], PerSeat(say("Cards left"), Number(say("Cards left"), 0, HAND_SIZE))
    ]


class PusoyState(State, frozen=True, kw_only=True):
    options: Options
    cards_left: dict[int, int]
    on_table: Cards = ()
    played_by: int | None = None
    passed: frozenset[int] = frozenset()
    played: Cards = ()  # in this round

    @property
    def whole_deck_dealt(self) -> bool:
        return len(self.playing) * HAND_SIZE == len(DECK)


class Promised(msgspec.Struct, frozen=True):
    on_table: Cards
    cards_left: dict[int, int]


class Shown(Promised, frozen=True):
    round: int
    on_table_name: Words
    played: Cards
    ranks: tuple[str, ...]
    lowest_card_is_dealt: bool


class Tapped(Preview, frozen=True):
    may_stand: bool = False


Move = Play | Pass | Win | Round
FIRST_OUT = Ending("first-out", say("First out of cards"))
MOST_ROUNDS = Ending("most-rounds", say("The most rounds"))
FEWEST_POINTS = Ending("fewest-points", say("The fewest penalty points"))


class PusoyDos(OpenGame[Options, PusoyState, Move]):
    about = About(
        "pusoy-dos",
        say("Pusoy Dos"),
        pitch=say("card players"),
        kit="cards",
        needs=say("the deck"),
        fewest=2,
        most=4,
        aliases=(say("Filipino Poker"), say("Big Two")),
        minutes=15,
        goal=say("Be first to play all thirteen of your cards."),
    )
    rules = Options
    feat_kinds = {"best_combination": FeatKind(say("Best combination"), name_of_kind, least=3)}
    starter = ""
    plays = get_args(Move)
    endings = (*OpenGame.endings, FIRST_OUT, MOST_ROUNDS, FEWEST_POINTS)
    checker = Checker(check.judge, say("Your play"), say("On the table"), RANK_ORDER)

    def start(self, options: Options, seats: Seats, first: int) -> PusoyState:
        hands = dict.fromkeys(seats, HAND_SIZE)
        return PusoyState(
            options=options, seats=seats, turn=first, scores=no_scores(seats), cards_left=hands
        )

    def admit(self, state: PusoyState, action: Action, given: Circumstances) -> Action:
        cards = action.cards if isinstance(action, Play) and not action.anyway else ()
        if cards and (fault := _wrong_count(state, cards)):
            raise Illegal(fault)
        return super().admit(state, action, given)

    def play(self, state: PusoyState, action: Move) -> PusoyState:
        match action:
            case Play():
                return self._play(state, action)
            case Round(left):
                require_playing(state, *left)
                require_answers(left, state.playing, say("the cards left"))
                out = [player for player, cards in left.items() if not cards]
                if len(out) != 1:
                    raise Illegal(
                        "Only the winner has no cards left, so give 0 to just one player."
                        if out
                        else "The winner has no cards left, so give them 0."
                    )
                return self._end_round(state, out[0], left)
            case Win(player):
                require_playing(state, player)
                if state.options.scoring == "cards-left":
                    raise Illegal("This match scores the cards left, so enter them for everyone.")
                return self._end_round(state, player, {})
            case Pass():
                if not state.on_table:
                    raise Illegal(
                        "{player} has a free lead, and may not pass.", player=who(state.player)
                    )
                passed = state.but(passed=state.passed | {state.player})
                return _clear_if_passed(
                    _next_player(passed.saying("{player} passed", player=who(state.player)))
                )
        assert_never(action)

    def _play(self, state: PusoyState, play: Play) -> PusoyState:
        player, cards = state.player, play.cards
        left = state.cards_left[player] - len(cards)
        if not cards:
            raise Illegal("Enter the cards that were played.")
        if left < 0:
            raise Illegal(
                "{player} has only {cards}.",
                player=who(player),
                cards=count_cards(state.cards_left[player]),
            )
        if (fault := _fault(state, cards)) and not play.anyway:
            raise Illegal(fault)
        is_let_stand = play.anyway and bool(fault or _wrong_count(state, cards))
        state = state.but(
            cards_left={**state.cards_left, player: left},
            on_table=cards,
            played_by=player,
            passed=frozenset(),
            played=state.played + cards,
        ).saying(
            "{player} played {cards} (let stand)" if is_let_stand else "{player} played {cards}",
            player=who(player),
            cards=show_cards(cards),
        )
        return _next_player(state) if left else self._end_round(state, player, state.cards_left)

    def _end_round(self, state: PusoyState, winner: int, left: Mapping[int, int]) -> PusoyState:
        options = state.options
        state = state.saying("{winner} won round {round}", winner=who(winner), round=state.round)
        if options.scoring == "wins":
            state = state.scoring(winner, 1).marking(winner, say("Won"))
        else:
            for player in state.playing:
                penalty = options.penalty(left[player])
                state = state.scoring(player, penalty).marking(player, str(penalty))
        if state.round == options.rounds:
            ending = MOST_ROUNDS if options.scoring == "wins" else FEWEST_POINTS
            return state.won_by(self.leaders(state), FIRST_OUT if options.rounds == 1 else ending)
        hands = dict.fromkeys(state.playing, HAND_SIZE)
        return _clear(state).but(
            round=state.round + 1, turn=winner, cards_left=hands, played=(), cue="good"
        )

    def after_leaving(self, state: PusoyState, player: int) -> PusoyState:
        return _clear_if_passed(_next_player(state) if state.turn == player else state)

    def after_entering(self, state: PusoyState, player: int) -> PusoyState:
        if state.played:
            raise Illegal("A latecomer can join in between rounds, when the cards are dealt again.")
        return state.but(cards_left=dict.fromkeys(state.playing, HAND_SIZE))

    def lowest_wins(self, options: Options) -> bool:
        return options.scoring == "cards-left"

    def leaders(self, state: PusoyState) -> Seats:
        leaders = best(state.scores, state.playing, lowest=self.lowest_wins(state.options))
        return leaders if any(state.scores.values()) else ()

    def hands_dealt(self, options: Options, players: int) -> list[int]:
        return [HAND_SIZE] * players

    def total_label(self, options: Options) -> Words:
        return say("Wins") if options.scoring == "wins" else say("Total")

    def show(self, state: PusoyState) -> Shown:
        table = combination(state.on_table, state.options)
        return Shown(
            round=state.round,
            on_table=state.on_table,
            on_table_name=table.name if table else "",
            cards_left=state.cards_left,
            played=state.played,
            ranks=RANK_ORDER,
            lowest_card_is_dealt=state.whole_deck_dealt,
        )

    def preview(self, state: PusoyState, draft: Query) -> Tapped | None:
        try:
            cards = read_cards(draft.get("cards", ""))
            if not cards:
                return None
            self.apply(state, Play(cards, anyway=True))
        except Refusal as refusal:
            return Tapped(problem=refusal.words)
        fault = _fault(state, cards) or _wrong_count(state, cards)
        return Tapped(may_stand=True, problem=fault and (_unfinished(state, cards) or fault))

    def rulebook(self, options: Options) -> View:
        examples = {slug: read_cards(kind.example) for slug, kind in reversed(KINDS.items())}
        return {
            "kinds": [
                {"name": KINDS[slug].name, "cards": cards, "rule": rule_for(slug, options)}
                for slug, cards in examples.items()
                if combination(cards, options)
            ],
            "ranks": RANK_ORDER,
            "suits": [SUITS[suit] for suit in SUIT_ORDER],
            "example": check.judge(options, "3D", "2H"),
            "penalties": {cards: options.penalty(cards) for cards in (4, options.double_from, 13)},
        }

    def feats(self, moments: Sequence[Moment[PusoyState]]) -> Iterator[Feat]:
        for moment in moments:
            cards = moment.action.cards if isinstance(moment.action, Play) else ()
            if play := combination(cards, moment.state.options):
                yield Feat("best_combination", moment.earlier.player, play.strength[0] + 1)


def _fault(state: PusoyState, cards: Cards) -> Words:
    """Why the cards may not be played; empty if they may."""
    if again := tuple(card for card in cards if card in state.played):
        return say("{again} was already played in this round.", again=show_cards(again))
    if not (play := combination(cards, state.options)):
        return say(
            "{cards} is no combination. {why_no_combination}",
            cards=show_cards(cards),
            why_no_combination=why_no_combination(cards),
        )
    # With fewer players the lowest card dealt leads, and only they can know which that is.
    if not state.played and state.whole_deck_dealt and LOWEST_CARD not in cards:
        return say("The first play must include the 3♣.")
    if table := combination(state.on_table, state.options):
        comparison = compare(play, table, state.options)
        return "" if comparison.playable else comparison.reason
    return ""


def _wrong_count(state: PusoyState, cards: Cards) -> Words:
    """Cards that are no combination, and were let stand, ask only for as many."""
    table = state.on_table
    if not table or len(cards) == len(table) or combination(table, state.options):
        return ""
    return say(
        "{table} was let stand, so the next play needs {count} cards too.",
        table=show_cards(table),
        count=len(table),
    )


def _unfinished(state: PusoyState, cards: Cards) -> Words:
    """What to say instead of a refusal while more cards may be on their way."""
    if set(cards) & set(state.played):
        return ""
    if len(cards) < len(state.on_table):
        return say(
            "{count} of {needed} cards so far.",
            count=len(cards),
            needed=len(state.on_table),
        )
    may_grow = not state.on_table and len(cards) < LONGEST_PLAY
    return (
        say("No combination so far.") if may_grow and not combination(cards, state.options) else ""
    )


def _next_player(state: PusoyState) -> PusoyState:
    return state.but(turn=state.next_seat(state.player, direction=_RIGHT))


def _clear_if_passed(state: PusoyState) -> PusoyState:
    others = set(state.playing) - {state.played_by}
    if not state.passed or (state.options.all_pass and not others <= state.passed):
        return state
    return _clear(state).saying("{player} may lead anything", player=who(state.player))


def _clear(state: PusoyState) -> PusoyState:
    return state.but(on_table=(), played_by=None, passed=frozenset())
