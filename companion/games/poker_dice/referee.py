"""Poker Dice: three rolls of five dice for the best hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, assert_never, get_args

import msgspec

from companion.engine.actions import Action, End, TurnAction, Win
from companion.engine.answers import Checker
from companion.engine.contest import (
    WON_ROLL_OFF,
    Contest,
    ContestGame,
    Hold,
    Roll,
    Stand,
    best_contenders,
)
from companion.engine.dice import Dice, expect_dice, show_dice, without
from companion.engine.feats import Feat, FeatKind
from companion.engine.fields import SomeDice
from companion.engine.game import About, Circumstances, Query, View
from companion.engine.open_game import ENDED_EARLY, best, no_scores
from companion.engine.refusals import Illegal
from companion.engine.state import Ending, Moment, Seats
from companion.engine.words import Words, all_of, say, who
from companion.games.poker_dice import check
from companion.games.poker_dice.hands import (
    ALL_DICE,
    KINDS,
    STRAIGHT,
    Hand,
    Options,
    hand_of,
    name_of_number,
    why_higher,
)


class FinalHand(TurnAction, frozen=True, tag="hand"):
    label = say("The final five")
    dice: Annotated[Dice, SomeDice(say("The five dice"))]

    @property
    def sums_up_the_turn(self) -> bool:
        return True


class Release(TurnAction, frozen=True, tag="release"):
    label = say("Dice let go again")
    dice: Annotated[Dice, SomeDice(say("Dice let go"))]


class Ended(End, frozen=True, tag="end"):
    """An early end. One that was stored without `crowns_a_hand` replays as it did."""

    crowns_a_hand: bool = False


class PokerState(Contest, frozen=True, kw_only=True):
    options: Options
    results: dict[int, Hand] = {}
    held: Dice = ()
    just_held: Dice = ()  # since the last roll, and so not yet for good
    free: Dice = ()
    released: Dice = ()  # held for the last roll, and free again under `reroll_held`
    last_hand: Hand | None = None
    last_results: dict[int, Hand] = {}  # still shown while the next round has no hands


class Promised(msgspec.Struct, frozen=True):
    hands: dict[int, Dice]
    contenders: Seats


class Ranked(msgspec.Struct, frozen=True):
    player: int
    dice: Dice
    kind: str
    name: Words


class Shown(Promised, frozen=True):
    round: int
    roll_off: bool
    rolls_left: int
    ranking: list[Ranked]
    reason: Words
    held: Dice
    just_held: Dice
    free: Dice
    showing: Words
    dice_left: int


Move = FinalHand | Roll | Hold | Release | Stand | Win
BEST_HAND = Ending("best-hand", say("The best hand"))
MOST_ROUNDS = Ending("most-rounds", say("The most rounds"))


class PokerDice(ContestGame[Options, PokerState, Move]):
    about = About(
        "poker-dice",
        say("Poker Dice"),
        pitch=say("anyone"),
        kit="dice",
        needs=say("five dice"),
        fewest=2,
        minutes=5,
        goal=say("Make the best hand of five dice in three rolls."),
    )
    rules = Options
    feat_kinds = {"best_hand": FeatKind(say("Best hand"), name_of_number)}
    plays = get_args(Move)
    server_actions = (Ended,)
    endings = (*ContestGame.endings, BEST_HAND, MOST_ROUNDS)
    checker = Checker(check.judge, say("Your hand"), say("To beat"))
    odds_questions = {
        "hand": say("Your dice"),
        "rolls": say("Rolls left"),
        "against": say("Dice to beat"),
    }

    def start(self, options: Options, seats: Seats, first: int) -> PokerState:
        return PokerState(
            options=options, seats=seats, turn=first, scores=no_scores(seats), contenders=seats
        )

    def admit(self, state: PokerState, action: Action, given: Circumstances) -> Action:
        if isinstance(action, End):
            return Ended(crowns_a_hand=_best_hand_leads(state))
        return super().admit(state, action, given)

    def apply(self, state: PokerState, action: Action) -> PokerState:
        after = super().apply(state, action)
        if action == Ended(crowns_a_hand=False) and _best_hand_leads(state):
            return after.won_by((), ENDED_EARLY)
        return after

    def play(self, state: PokerState, action: Move) -> PokerState:
        match action:
            case FinalHand():
                return self._finish(state, check.require_five(action.dice))
            case Roll():
                return self._roll(state, action.dice)
            case Win(player):
                if player not in state.contenders:
                    raise Illegal("{player} is not in this round.", player=who(player))
                return self._award(state.marking(player, say("Won")), (player,))
            case Hold() | Stand() if not state.held and not state.free:
                raise Illegal("Enter a roll first.")
            case Hold():
                return self._hold(state, action.dice)
            case Release():
                return _release(state, action.dice)
            case Stand():
                return self._finish(state, state.held + state.free)
        assert_never(action)

    def _roll(self, state: PokerState, dice: Dice) -> PokerState:
        # Dice that could have been picked up again, and by the count were not, stay held.
        stayed = tuple((Counter(state.released) & Counter(state.free)).elements())
        if stayed and len(dice) == len(state.free) - len(stayed):
            state = state.but(held=state.held + stayed)
        expect_dice(dice, ALL_DICE - len(state.held))
        state = state.saying(
            "{player} rolled {dice}", player=who(state.player), dice=show_dice(dice)
        )
        state = state.but(free=tuple(sorted(dice)), just_held=(), rolls_left=state.rolls_left - 1)
        if not state.rolls_left:
            return self._finish(state, state.held + state.free)
        if state.options.reroll_held:
            return state.but(held=(), released=state.held, free=tuple(sorted(state.held + dice)))
        return state

    def _hold(self, state: PokerState, dice: Dice) -> PokerState:
        state = state.but(
            free=without(state.free, dice), held=state.held + dice, just_held=state.just_held + dice
        )
        state = state.saying(
            "{player} held {dice}", player=who(state.player), dice=show_dice(dice) or "nothing"
        )
        return state if state.free else self._finish(state, state.held)

    def _finish(self, state: PokerState, dice: Dice) -> PokerState:
        hand = hand_of(dice, state.options)
        state = state.but(last_hand=hand).saying(
            "{player} has {hand}", player=who(state.player), hand=hand.name
        )
        return self.finish_turn(state, hand, "".join(map(str, hand.dice)))

    def close_round(self, state: PokerState) -> PokerState:
        tied = best_contenders(state, state.results)
        if len(tied) > 1 and state.options.ties == "roll-off":
            return self.roll_off(state.but(last_results=state.results), tied)
        return self._award(state, tied)

    def _award(self, state: PokerState, winners: Seats) -> PokerState:
        rounds = state.options.rounds
        for winner in winners:
            state = state.scoring(winner, 1)
        state = state.but(last_results=state.results, cue="good")
        state = state.saying(
            "{winners} won round {round}", winners=all_of(winners), round=state.round
        )
        if not rounds or state.round < rounds:
            return self.next_round(state)
        leaders = best(state.scores, state.playing)
        if len(leaders) > 1 and state.options.ties == "roll-off":
            return self.roll_off(state.but(round=state.round + 1, roll_offs=0), leaders)
        ending = BEST_HAND if rounds == 1 else MOST_ROUNDS
        was_rolled_off = state.roll_offs and (rounds == 1 or state.round > rounds)
        return self.clear_dice(state).won_by(leaders, WON_ROLL_OFF if was_rolled_off else ending)

    def leaders(self, state: PokerState) -> Seats:
        if _best_hand_leads(state):
            return best(state.results, tuple(p for p in state.playing if p in state.results))
        return super().leaders(state) or (state.contenders if state.roll_offs else ())

    def clear_dice(self, state: PokerState) -> PokerState:
        return state.but(held=(), just_held=(), free=(), released=())

    def as_corrected(self, moment: Moment[PokerState]) -> Action | None:
        hand = moment.state.last_hand
        ended_a_turn = isinstance(moment.action, TurnAction) and moment.state.marks
        return FinalHand(hand.dice) if hand and ended_a_turn else moment.action

    def total_label(self, options: Options) -> Words:
        return say("Wins")

    def show(self, state: PokerState) -> Shown:
        ranked = sorted(
            (state.results or state.last_results).items(), key=lambda item: item[1], reverse=True
        )
        showing = state.held + state.free
        return Shown(
            contenders=state.contenders,
            round=state.round,
            roll_off=state.roll_offs > 0,
            rolls_left=state.rolls_left,
            hands={player: hand.dice for player, hand in state.results.items()},
            ranking=[
                Ranked(player, hand.dice, hand.kind.slug, hand.name) for player, hand in ranked
            ],
            reason=why_higher(ranked[0][1], ranked[1][1]) if len(ranked) > 1 else "",
            held=state.held,
            just_held=state.just_held,
            free=state.free,
            showing=hand_of(showing, state.options).name if showing else "",
            dice_left=ALL_DICE - len(state.held),
        )

    def hint(self, state: PokerState, draft: Query) -> Words:
        if not state.free:
            return ""
        against = max(state.results.values()).dice if state.results else ()
        advice = check.advise(state.options, state.held, state.free, state.rolls_left, against)
        return advice.summary

    def odds(self, options: Options, query: Query) -> check.HoldAdvice:
        return check.odds(options, query)

    def rulebook(self, options: Options) -> View:
        kinds = [kind for kind in reversed(KINDS) if options.straights or kind != STRAIGHT]
        hands = [hand_of(dice, options) for dice in ((4, 4, 6, 2, 2), (4, 4, 3, 3, 1))]
        return {
            "kinds": [{"label": kind.label, "dice": kind.example} for kind in kinds],
            "example": {"hands": [hand.dice for hand in hands], "reason": why_higher(*hands)},
        }

    def feats(self, moments: Sequence[Moment[PokerState]]) -> Iterator[Feat]:
        for player, hand in _hands_made(moments):
            yield Feat("best_hand", player, hand.number)

    def tie_breaks(self, moments: Sequence[Moment[PokerState]]) -> dict[int, int]:
        """In one round, by each player's hand, and then by any that they made in a roll-off."""
        hands: dict[int, list[tuple[int, ...]]] = {}
        for player, hand in _hands_made(moments):
            hands.setdefault(player, []).append(hand.strength)
        if not hands or moments[-1].state.options.rounds != 1:
            return {}
        return {
            player: sum(own >= other for other in hands.values()) for player, own in hands.items()
        }


def _release(state: PokerState, dice: Dice) -> PokerState:
    if not dice or Counter(dice) - Counter(state.just_held):
        raise Illegal("Only a die that was held since the last roll can be let go.")
    return state.but(
        held=without(state.held, dice),
        just_held=without(state.just_held, dice),
        free=tuple(sorted(state.free + dice)),
    ).saying("{player} let go of {dice}", player=who(state.player), dice=show_dice(dice))


def _best_hand_leads(state: PokerState) -> bool:
    is_the_only_round = state.options.rounds == 1 and not state.roll_offs
    return is_the_only_round and bool(state.results) and not any(state.scores.values())


def _hands_made(moments: Sequence[Moment[PokerState]]) -> Iterator[tuple[int, Hand]]:
    for moment in moments:
        if isinstance(moment.action, TurnAction) and moment.state.marks:
            assert moment.state.last_hand is not None
            yield moment.earlier.player, moment.state.last_hand
