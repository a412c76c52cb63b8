"""Tonk: a quick rummy, won by going out or by knocking with the lowest hand."""

from collections.abc import Iterator, Sequence

from companion.engine.actions import Action, Turn, Win
from companion.engine.cards import RANKS
from companion.engine.feats import Feat
from companion.engine.game import About, View
from companion.engine.open_game import OpenGame, best, no_scores, require_answers, require_playing
from companion.engine.refusals import Illegal
from companion.engine.state import Moment, Seats, State
from companion.engine.words import counted, signed, who
from companion.games.tonk import hands
from companion.games.tonk.check import CHECKER
from companion.games.tonk.chips import Result, round_payments, settle_up
from companion.games.tonk.endings import ENDINGS, Round, referee_round, result_for
from companion.games.tonk.options import Options


class Sheet(State, frozen=True, kw_only=True):
    options: Options
    dealer: int
    round_winners: Seats = ()


class Tonk(OpenGame[Options, Sheet]):
    about = About(
        "tonk",
        "Tonk",
        pitch="quick rummy",
        kit="cards",
        needs="the deck",
        fewest=2,
        most=4,
        aliases=("Tunk",),
    )
    rules = Options
    feat_labels = {"winning_run": "Longest winning run"}
    plays = (Round, Win)
    checker = CHECKER

    def start(self, options: Options, seats: Seats, first: int) -> Sheet:
        return Sheet(options=options, seats=seats, scores=no_scores(seats), dealer=first)

    def apply(self, state: Sheet, action: Action) -> Sheet:
        after = super().apply(state, action)
        if isinstance(action, Turn):
            return after.but(said=f"The deal went to {who(action.player)}")
        return after

    def play(self, state: Sheet, action: Action) -> Sheet:
        if isinstance(action, Round):
            result, said = referee_round(state, state.options, action)
        else:
            assert isinstance(action, Win)
            require_playing(state, action.player)
            if state.options.scoring == "points":
                raise Illegal("In a game for points, enter the losers’ hands.")
            result = result_for((action.player,), state.playing, {})
            said = f"{who(action.player)} won round {state.round}"
        for player, gain in _gains(result, state.options).items():
            mark = "Won" if (state.options.scoring, gain) == ("wins", 1) else signed(gain)
            state = state.scoring(player, gain).marking(player, mark)
        state = state.but(
            round=state.round + 1,
            dealer=state.next_seat(state.dealer),
            round_winners=result.winners,
            cue="good",
        )
        return _check_for_winner(state.saying(said))

    def hand_turn_to(self, state: Sheet, player: int) -> Sheet:
        return state.but(dealer=player)

    def after_leaving(self, state: Sheet, player: int) -> Sheet:
        dealer = state.next_seat(player) if state.dealer == player else state.dealer
        return _check_for_winner(state.but(dealer=dealer))

    def after_adjusting(self, state: Sheet, player: int) -> Sheet:
        if state.options.scoring == "chips":
            raise Illegal("Chips only change hands, so they add up to 0. Correct a round instead.")
        return _check_for_winner(state)

    def total_label(self, options: Options) -> str:
        return "Wins" if options.scoring == "wins" else "Total"

    def show(self, state: Sheet) -> View:
        owed = settle_up(state.scores) if state.options.scoring == "chips" else []
        return {
            "round": state.round,
            "dealer": state.dealer,
            "endings": ENDINGS,
            "payments": [{"from": p.payer, "to": p.payee, "amount": p.amount} for p in owed],
        }

    def rulebook(self, options: Options) -> View:
        example = (("AS", "2D", "4C"), ("3H", "3C"), ("KD", "5S", "AH"))
        return {
            "worth": {name: hands.points((name,)) for name in RANKS},
            "example": [{"cards": cards, "points": hands.points(cards)} for cards in example],
        }

    def feats(self, moments: Sequence[Moment]) -> Iterator[Feat]:
        streaks: dict[int, int] = {}
        for moment in moments:
            if isinstance(moment.action, Round | Win):
                streaks = {p: streaks.get(p, 0) + 1 for p in moment.state.round_winners}
                for player, rounds in streaks.items():
                    yield Feat("winning_run", player, rounds, counted(rounds, "round"))


def _gains(result: Result, options: Options) -> dict[int, int]:
    if options.scoring == "wins":
        return dict.fromkeys(result.winners, result.times(options))
    if options.scoring == "points":
        require_answers(result.totals, result.losers, "the hand")
        points = sum(result.totals[loser] for loser in result.losers)
        return dict.fromkeys(result.winners, points * result.times(options))
    gains = no_scores(result.winners + result.losers)
    for payer, payee, amount in round_payments(result, options):
        gains[payer] -= amount
        gains[payee] += amount
    return gains


def _check_for_winner(state: Sheet) -> Sheet:
    options, leaders = state.options, best(state.scores, state.playing)
    if options.scoring == "points":
        finished, reason = (
            state.scores[leaders[0]] >= options.target,
            f"First to {options.target:,}",
        )
    else:
        finished, reason = 0 < options.rounds < state.round, f"The most {options.scoring}"
    if not finished:
        return state
    if len(leaders) > 1 and options.scoring != "chips":
        return state.saying("The lead is tied, so there is another round")
    return state.won_by(leaders, reason)
