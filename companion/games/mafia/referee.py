"""Mafia: a few strike by night, and the town votes by day."""

from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never, get_args

from msgspec.structs import replace

from companion.engine.actions import Action, End, Undo, tag_of
from companion.engine.answers import Odds
from companion.engine.fields import Number
from companion.engine.game import About, Audience, Circumstances, Query, View
from companion.engine.refusals import Illegal, Refusal
from companion.engine.secret_game import HostChanged, RoleOffer, SeatMoved, SeatNews, SecretGame
from companion.engine.state import Moment, Seats
from companion.engine.words import percent
from companion.games.mafia import dealing, gate, moves, passing, phases, views
from companion.games.mafia.actions import (
    Advance,
    AnswerShown,
    Assign,
    Choose,
    Cover,
    Deal,
    Depart,
    Drawn,
    Eliminate,
    Latecomer,
    Lend,
    Move,
    MoveOn,
    Ready,
    Sent,
    ShowOfHands,
    Vote,
)
from companion.games.mafia.odds import ASSUMPTIONS, town_wins
from companion.games.mafia.options import FEWEST, Options, mafia_among, usual_mafia
from companion.games.mafia.roles import ROLES, describe_mix, role_mix
from companion.games.mafia.state import Town

_FACILITATORS = (Assign, Choose, Eliminate, ShowOfHands, Advance, End)


class TownOdds(Odds, frozen=True):
    town_wins: float


class Mafia(SecretGame[Options, Town, Move]):
    about = About(
        "mafia",
        "Mafia",
        pitch="big groups",
        kit="cards",
        needs="no cards, unless you like to deal the roles from the deck",
        fewest=FEWEST,
        aliases=("Werewolf",),
        minutes=30,
        goal="Vote out the hidden Mafia, before they take over the town.",
    )
    rules = Options
    roles = ROLES
    starter = ""
    plays = get_args(Sent)
    server_actions = (*SecretGame.server_actions, *get_args(Drawn))
    endings = (phases.TOWN_WINS, phases.MAFIA_WIN, phases.ENDED_EARLY)
    odds_questions = {"players": "Players"}

    def settle(self, options: Options, players: int) -> Options:
        if players < self.about.fewest and not options.by_app:
            raise Illegal(f"Mafia needs 4 players besides the facilitator, and has {players}.")
        super().settle(options, players)
        mafia = mafia_among(options, players)
        return replace(options, mafia=mafia)

    def notes(self, options: Options, players: int) -> list[str]:
        return [describe_mix(role_mix(options, players))]

    def rule_changes(self, state: Town) -> list[str]:
        is_usual = state.options.mafia == usual_mafia(len(state.seats))
        return (replace(state.options, mafia=0) if is_usual else state.options).changes()

    def setup_hint(self, options: Options, players: int) -> str:
        return self.odds(options, {"players": str(players)}).summary

    def host_plays(self, options: Options) -> bool:
        return options.by_app

    def start(self, options: Options, seats: Seats, first: int) -> Town:
        return Town(options=options, seats=seats, alive=seats)

    def opening(self, state: Town, given: Circumstances) -> Deal | None:
        by_hand = state.options.deal == "by-hand"
        return None if by_hand else dealing.draw_deal(state.options, state.seats, given)

    def covering(self, state: Town, given: Circumstances) -> Cover | None:
        goes_round = bool(state.roles) and set(state.seats) <= given.phoneless
        return Cover() if goes_round and not state.options.by_app else None

    def deal_in(self, state: Town, player: int, role: object, given: Circumstances) -> list[Action]:
        return dealing.deal_in(state, player, role, given)

    def role_offer(self, state: Town, player: int | None, given: Circumstances) -> RoleOffer:
        return dealing.role_offer(state, player, given)

    def is_unplayed(self, now: Moment[Town]) -> bool:
        return now.state.is_dealing

    def is_first_round(self, now: Moment[Town]) -> bool:
        return now.state.day <= 1

    def counts(self, moments: Sequence[Moment[Town]]) -> bool:
        return bool(moments and moments[-1].state.day)

    def sides(self, state: Town) -> dict[int, str]:
        return {p: ROLES[role].side for p, role in state.roles.items() if p in state.seats}

    def role_titles(self, state: Town) -> dict[int, str]:
        return {player: ROLES[role].title for player, role in state.roles.items()}

    def gate(self, state: Town, action: Move, given: Circumstances) -> Action:
        return gate.admit(state, action, given)

    def play(self, state: Town, action: Move) -> Town:
        if state.outcome and state.verdict_in and isinstance(action, Advance):
            return state.but(verdict_in=False)  # closes the day whose verdict ended the match
        if state.outcome and not isinstance(action, Undo):
            raise Illegal("The match is over.")
        after = _move(state, action)
        if after.said and after.serial == state.serial and not isinstance(action, Assign | Lend):
            after = after.noting_aside()
        is_a_slip = _facilitator_may_take_back(action) and not state.options.by_app
        return after.but(before_slip=state) if is_a_slip else after

    def after_seat_news(self, state: Town, news: SeatNews) -> Town:
        if isinstance(news, SeatMoved):
            state = state.but(borrowers=state.borrowers - {news.player}).answered_by(news.player)
        if isinstance(news, HostChanged):
            state = state.but(before_slip=None)
        return state.noting_aside()

    def view(self, state: Town, audience: Audience) -> views.Shown:
        return views.view(state, audience, self._offered(state, audience))

    def _offered(self, town: Town, audience: Audience) -> list[str]:
        """Screens ask this, so that they cannot disagree with the gate."""
        given = Circumstances(audience.viewer, 0, audience.phoneless, list.reverse, town.options)
        offered = []
        anyone = next(iter(town.alive), None)
        for trial in (Ready(), Choose(anyone), Vote(None), MoveOn(), Advance(), ShowOfHands(None)):
            with suppress(Refusal):
                self.apply(town, self.admit(town, trial, given))
                offered.append(tag_of(type(trial)))
        return offered

    def position(self, state: Town, log_length: int) -> int:
        return state.serial

    def odds(self, options: Options, query: Query) -> TownOdds:
        players = Number("Players", 3, 40).read(query.get("players", 7))
        mafia = mafia_among(options, players)
        chance = float(town_wins(players, mafia, night=options.first_phase == "night"))
        summary = f"With {mafia} Mafia among {players}, the town wins {percent(chance)} of the time"
        return TownOdds(chance, summary=f"{summary}, {ASSUMPTIONS}.")

    def rulebook(self, options: Options) -> View:
        sizes = [size for size in (4, 6, 8, 12) if 2 * options.mafia < size]
        return {
            "mixes": {size: describe_mix(role_mix(options, size)) for size in sizes},
        }


def _move(town: Town, action: Move) -> Town:
    match action:
        case Deal(roles):
            return moves.deal(town, roles)
        case Latecomer():
            return moves.seat_latecomer(town, action)
        case Assign():
            return moves.assign(town, action)
        case Ready():
            return moves.ready(town, action)
        case Choose():
            return moves.pick(town, action) if town.options.by_app else moves.call(town, action)
        case AnswerShown():
            return town.but(answer_shown=True)
        case Vote():
            return moves.vote(town, action)
        case Eliminate() | ShowOfHands():
            return moves.eliminate(town, action)
        case Advance():
            moved = town.saying("The host moved on") if town.options.by_app else town
            return phases.close_phase(moved, action.at)
        case MoveOn():
            return moves.move_on(town, action)
        case Lend():
            return passing.open_seat(town, action)
        case Cover():
            return passing.cover(town, action)
        case Depart():
            return moves.depart(town, action)
        case End():
            return phases.finish(town.saying("The host ended the match"), (), phases.ENDED_EARLY)
        case Undo():
            return moves.take_back(town).noting_aside()
    assert_never(action)


def _facilitator_may_take_back(action: Action) -> bool:
    if isinstance(action, Depart):
        return not action.fresh_deal  # whose roles people may have seen by then
    return action.by_facilitator if isinstance(action, Vote) else isinstance(action, _FACILITATORS)
