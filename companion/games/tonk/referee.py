"""Tonk: a quick rummy, won by going out or by knocking with the lowest hand."""

from collections.abc import Iterator, Sequence
from typing import assert_never, get_args

import msgspec

from companion.engine.actions import Action, Turn, Win
from companion.engine.cards import RANKS
from companion.engine.feats import Feat, FeatKind
from companion.engine.game import About, Circumstances, View
from companion.engine.open_game import OpenGame, best, no_scores, require_answers, require_playing
from companion.engine.options import count_rounds
from companion.engine.refusals import Illegal
from companion.engine.state import Ending, Moment, Seats, State
from companion.engine.words import Words, say, signed, who
from companion.games.tonk import hands
from companion.games.tonk.check import CHECKER
from companion.games.tonk.chips import RoundResult, round_payments, settle_up
from companion.games.tonk.endings import (
    ROUND_ENDINGS,
    Round,
    referee_round,
    require_cards_in_hand,
    result_for,
)
from companion.games.tonk.options import Options


class TonkState(State, frozen=True, kw_only=True):
    options: Options
    scores: dict[int, int] = {}
    dealer: int
    round_winners: Seats = ()


class Debt(msgspec.Struct, frozen=True, rename={"payer": "from", "payee": "to"}):
    payer: int
    payee: int
    amount: int


class Promised(msgspec.Struct, frozen=True):
    round: int
    dealer: int
    payments: list[Debt]


class Shown(Promised, frozen=True):
    endings: dict[str, Words]


Move = Round | Win
TARGET = Ending("target", say("First to {target:,}"))
MOST_WINS = Ending("most-wins", say("The most wins"))
MOST_CHIPS = Ending("most-chips", say("The most chips"))


class Tonk(OpenGame[Options, TonkState, Move]):
    about = About(
        "tonk",
        say("Tonk"),
        pitch=say("rummy fans"),
        kit="cards",
        needs=say("the deck"),
        fewest=2,
        most=4,
        aliases=(say("Tunk"),),
        minutes=20,
        goal=say("Get rid of your cards, or hold the fewest points."),
    )
    rules = Options
    feat_kinds = {"winning_run": FeatKind(say("Longest winning run"), count_rounds, least=2)}
    starter = say("Who deals first")
    plays = get_args(Move)
    endings = (*OpenGame.endings, TARGET, MOST_WINS, MOST_CHIPS)
    checker = CHECKER

    def start(self, options: Options, seats: Seats, first: int) -> TonkState:
        return TonkState(options=options, seats=seats, scores=no_scores(seats), dealer=first)

    def admit(self, state: TonkState, action: Action, given: Circumstances) -> Action:
        if isinstance(action, Round):
            require_cards_in_hand(action)
        return super().admit(state, action, given)

    def apply(self, state: TonkState, action: Action) -> TonkState:
        after = super().apply(state, action)
        if isinstance(action, Turn):
            return after.but(said=say("The deal went to {player}", player=who(action.player)))
        return after

    def play(self, state: TonkState, action: Move) -> TonkState:
        match action:
            case Round():
                result, said = referee_round(state, state.options, action)
            case Win(player):
                require_playing(state, player)
                if state.options.scoring == "points":
                    raise Illegal("In a game for points, enter the losers’ hands.")
                result = result_for((player,), state.playing, {})
                said = say("{player} won round {round}", player=who(player), round=state.round)
            case _:
                assert_never(action)
        for player, gain in _gains(result, state.options).items():
            mark = say("Won") if (state.options.scoring, gain) == ("wins", 1) else signed(gain)
            state = state.scoring(player, gain).marking(player, mark)
        state = state.but(
            round=state.round + 1,
            dealer=state.next_seat(state.dealer),
            round_winners=result.winners,
            cue="good",
        )
        return _check_for_winner(state.saying(said))

    def hand_turn_to(self, state: TonkState, player: int) -> TonkState:
        return state.but(dealer=player)

    def after_leaving(self, state: TonkState, player: int) -> TonkState:
        dealer = state.next_seat(player) if state.dealer == player else state.dealer
        return _check_for_winner(state.but(dealer=dealer))

    def after_adjusting(self, state: TonkState, player: int) -> TonkState:
        if state.options.scoring == "chips":
            raise Illegal("Chips only change hands, so they add up to 0. Correct a round instead.")
        return _check_for_winner(state)

    def hands_dealt(self, options: Options, players: int) -> list[int]:
        return [hands.HAND_SIZE] * players

    def total_label(self, options: Options) -> Words:
        return say("Wins") if options.scoring == "wins" else say("Total")

    def show(self, state: TonkState) -> Shown:
        owed = settle_up(state.scores) if state.options.scoring == "chips" else []
        return Shown(state.round, state.dealer, [Debt(*payment) for payment in owed], ROUND_ENDINGS)

    def rulebook(self, options: Options) -> View:
        example = (("AS", "2D", "4C"), ("3H", "3C"), ("KD", "5S", "AH"))
        melds = (("8C", "8H", "8D"), ("4H", "5H", "6H"))
        return {
            "worths": {name: hands.points((name,)) for name in RANKS},
            "melds": {hands.meld(cards): cards for cards in melds},
            "example": [{"cards": cards, "points": hands.points(cards)} for cards in example],
        }

    def feats(self, moments: Sequence[Moment[TonkState]]) -> Iterator[Feat]:
        streaks: dict[int, int] = {}
        for moment in moments:
            if isinstance(moment.action, Round | Win):
                streaks = {p: streaks.get(p, 0) + 1 for p in moment.state.round_winners}
                for player, rounds in streaks.items():
                    yield Feat("winning_run", player, rounds)


def _gains(result: RoundResult, options: Options) -> dict[int, int]:
    if options.scoring == "wins":
        return dict.fromkeys(result.winners, result.times(options))
    if options.scoring == "points":
        require_answers(result.totals, result.losers, say("the hand"))
        points = sum(result.totals[loser] for loser in result.losers)
        return dict.fromkeys(result.winners, points * result.times(options))
    gains = no_scores(result.winners + result.losers)
    for payer, payee, amount in round_payments(result, options):
        gains[payer] -= amount
        gains[payee] += amount
    return gains


def _check_for_winner(state: TonkState) -> TonkState:
    options, leaders = state.options, best(state.scores, state.playing)
    if options.scoring == "points":
        finished, ending = state.scores[leaders[0]] >= options.target, TARGET
    else:
        finished = 0 < options.rounds < state.round
        ending = MOST_CHIPS if options.scoring == "chips" else MOST_WINS
    if not finished:
        return state
    if len(leaders) > 1 and options.scoring != "chips":
        return state.saying("The lead is tied, so there is another round")
    return state.won_by(leaders, ending)
