"""Paper for a game that the app does not know: a number each, round after round."""

from collections.abc import Iterator, Mapping, Sequence
from typing import assert_never, get_args

import msgspec

from companion.engine.actions import Action, Adjust, Enter, SetRules
from companion.engine.feats import Feat, FeatKind
from companion.engine.game import About, Circumstances
from companion.engine.numbers import Points, count_points, total_of
from companion.engine.open_game import (
    AHEAD,
    ALWAYS,
    OpenGame,
    best,
    no_scores,
    require_answers,
    require_playing,
)
from companion.engine.refusals import Illegal, Malformed
from companion.engine.state import Ending, Mark, Moment, Scores, Seats
from companion.engine.words import Words, all_of, figure, joined, say
from companion.games.scoresheet.options import Options
from companion.games.scoresheet.state import Move, NameWinners, Round, SheetState


class Promised(msgspec.Struct, frozen=True):
    round: int


class Shown(Promised, frozen=True):
    last_round: Scores
    sides: dict[int, int]  # each column that is still in, with one of its players who is
    dealer: int
    is_together: bool
    may_name_winners: bool  # though it is over: to break a tie, or to say how all did together


BEST_TOTAL = Ending("best-total", say("The {wins} total"))
NAMED = Ending("named", say("The table named the winners"))
WON_TOGETHER = Ending("won-together", say("All on one team"), say("Everyone wins"))
LOST_TOGETHER = Ending("lost-together", say("All on one team"), say("The game wins"))
_BY_THE_TOTALS = (BEST_TOTAL, AHEAD)


class Scoresheet(OpenGame[Options, SheetState, Move]):
    about = About(
        "scoresheet",
        say("Any other game"),
        pitch=say("a plain scoresheet"),
        kit="paper",
        needs=say("whatever that game needs"),
        fewest=2,
        aliases=(say("Hearts"), say("Rummy"), say("Scrabble"), say("Dominoes"), say("Spades")),
        goal=say("Keep score in any game, with no pencil and no adding up."),
    )
    rules = Options
    feat_kinds = {"best_round": FeatKind(say("Best round"), count_points)}
    adds_up = True
    starter = say("Who deals first")
    asked_in_lobby = ("title", "wins", "teams")
    plays = get_args(Move)
    endings = (*OpenGame.endings, BEST_TOTAL, NAMED, WON_TOGETHER, LOST_TOGETHER)
    table_actions = (Adjust, Enter, *ALWAYS)
    server_actions = (SetRules,)

    def title(self, options: Options) -> Words:
        return options.name

    def lowest_wins(self, options: Options) -> bool:
        return options.wins == "lowest"

    def settle(self, options: Options, players: int) -> Options:
        return super().settle(options, players).with_ids(lambda player: player)

    def for_a_drive(self, options: Options) -> Options:
        rounds = options.rounds or int(not options.target)
        return msgspec.structs.replace(options, rounds=rounds, teams=())

    def start(self, options: Options, seats: Seats, first: int) -> SheetState:
        state = SheetState(
            options=options,
            seats=seats,
            scores=no_scores(seats),
            dealer=first,
            is_together=[len(team) for team in options.teams] == [len(seats)],
        )
        require_playing(state, *(player for team in options.teams for player in team))
        return state

    def admit(self, state: SheetState, action: Action, given: Circumstances) -> Action:
        if isinstance(action, Enter) and _mates(state, action.player):
            return Enter(action.player)  # the team's score is theirs, in `after_entering`
        return super().admit(state, action, given)

    def apply(self, state: SheetState, action: Action) -> SheetState:
        if isinstance(action, SetRules):
            return self._set_rules(state.unsaid(), action.changes)
        return super().apply(state, action)

    def follows_the_end(self, state: SheetState, action: Action) -> bool:
        ended_itself = bool(state.outcome and state.outcome.ending in _BY_THE_TOTALS)
        names_winners = ended_itself and isinstance(action, NameWinners)
        is_put_right = isinstance(action, SetRules)
        return names_winners or is_put_right or super().follows_the_end(state, action)

    def play(self, state: SheetState, action: Move) -> SheetState:
        match action:
            case Round(scores):
                return self._round(state, scores)
            case NameWinners(players):
                return _won_by(state, players)
        assert_never(action)

    def _round(self, state: SheetState, given: Mapping[int, Points | str]) -> SheetState:
        require_playing(state, *(p for p in given if state.team_of(p) not in state.sides))
        by_column, told = _by_column(state, given), []
        require_answers(by_column, tuple(side[0] for side in state.sides), say("the points"))
        for side in state.sides:
            points = total_of(typed := by_column[side[0]])
            working = typed.replace("-", "−") if isinstance(typed, str) else ""
            mark = Mark(state.row, side[0], figure(points), working=working)
            state = state.scoring(side[0], points).but(marks=(*state.marks, mark))
            told.append(say("{player} {score}", player=all_of(side), score=figure(points)))
        state = state.saying("Round {round}: {told}", round=state.round, told=joined(told, ", "))
        state = state.but(
            round=state.round + 1,
            dealer=state.next_seat(state.dealer),
            last_round={column: total_of(typed) for column, typed in by_column.items()},
        )
        return state.won_by(self.leaders(state), BEST_TOTAL) if _is_done(state) else state

    def _set_rules(self, state: SheetState, changes: Mapping[str, object]) -> SheetState:
        """The totals decide afresh, and may end it or reopen it. Winners who were named stand."""
        state = state.but(options=msgspec.structs.replace(state.options, **changes))
        told = say("The sheet is now {title}: {rules}")
        rules = joined(state.options.changes(besides=("title", "teams")), ", ") or state.options.aim
        state = state.saying(told, title=state.options.name, rules=rules)
        ending = state.outcome.ending if state.outcome else BEST_TOTAL
        if ending == BEST_TOTAL and not _is_done(state):
            return state.but(outcome=None)
        return state.won_by(self.leaders(state), ending) if ending in _BY_THE_TOTALS else state

    def after_entering(self, state: SheetState, player: int) -> SheetState:
        return state.scoring(state.team_of(player)[0], 0)

    def after_leaving(self, state: SheetState, player: int) -> SheetState:
        if not state.playing:
            raise Illegal("Nobody would be left. Stop the match instead.")
        return state.but(dealer=state.next_seat(player)) if state.dealer == player else state

    def has_no_rival(self, state: SheetState) -> bool:
        return len(state.sides) == 1 and not state.is_together

    def require_possible(self, points: Points) -> None:
        """Any number can be a score."""

    def leaders(self, state: SheetState) -> Seats:
        if state.round == 1 and not any(state.scores.values()):
            return ()
        return best(state.scores, state.playing, lowest=self.lowest_wins(state.options))

    def show(self, state: SheetState) -> Shown:
        winners = state.outcome.winners if state.outcome else ()
        is_in_doubt = state.is_together or len(set(map(state.team_of, winners))) > 1
        may_name = is_in_doubt and self.follows_the_end(state, NameWinners(()))
        sides = {side[0]: _mates(state, side[0])[0] for side in state.sides}
        return Shown(
            state.round, state.last_round, sides, state.dealer, state.is_together, may_name
        )

    def feats(self, moments: Sequence[Moment[SheetState]]) -> Iterator[Feat]:
        for moment in moments:
            if isinstance(moment.action, Round) and not self.lowest_wins(moments[-1].state.options):
                state = moment.state
                for player in state.playing:
                    yield Feat("best_round", player, state.last_round[state.team_of(player)[0]])


def _mates(state: SheetState, player: int) -> Seats:
    team = state.seats if state.is_together else state.team_of(player)
    return tuple(mate for mate in team if mate in state.playing)


def _by_column(state: SheetState, given: Mapping[int, Points | str]) -> dict[int, Points | str]:
    by_column: dict[int, Points | str] = {}
    for player, typed in given.items():
        team = state.team_of(player)
        if total_of(by_column.setdefault(team[0], typed)) != total_of(typed):
            raise Illegal("{team} are one team, and have one score.", team=all_of(team))
    return by_column


def _is_done(state: SheetState) -> bool:
    options, played = state.options, state.round - 1
    highest = max(state.scores[player] for player in state.playing)
    return 0 < options.rounds <= played or bool(played and 0 < options.target <= highest)


def _won_by(state: SheetState, named: Seats) -> SheetState:
    require_playing(state, *named)
    winners = tuple(p for p in state.playing if not set(state.team_of(p)).isdisjoint(named))
    if state.is_together:
        told, ending = (say("All won"), WON_TOGETHER) if named else (say("All lost"), LOST_TOGETHER)
        return state.saying(told).won_by(winners, ending)
    if not named:
        raise Malformed("Choose at least one winner. Only one team of everyone can lose together.")
    return state.saying("{winners} won", winners=all_of(winners)).won_by(winners, NAMED)
