"""Mafia: a few strike by night, and the town votes by day."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import assert_never, get_args

from msgspec.structs import replace

from companion.engine.actions import Action, Undo, tag_of
from companion.engine.answers import Odds
from companion.engine.fields import Number
from companion.engine.game import About, Circumstances, Query, View, Viewer
from companion.engine.refusals import Illegal, Refusal
from companion.engine.secret_game import (
    Codes,
    Face,
    HostChanged,
    RoleCard,
    RoleOffer,
    SeatMoved,
    SeatNews,
    SecretGame,
)
from companion.engine.state import Moment, Seats
from companion.engine.words import Words, percent, say
from companion.games.mafia import dealing, gate, moves, passing, phases, undoing, views
from companion.games.mafia.actions import (
    Advance,
    AnswerShown,
    Assign,
    Choose,
    CloseSeats,
    CodeShown,
    Count,
    Cover,
    Deal,
    Depart,
    Drawn,
    Eliminate,
    Finish,
    Latecomer,
    Lend,
    Move,
    MoveOn,
    Ready,
    Sent,
    SetTimer,
    ShowOfHands,
    Spare,
    StepBack,
    Strike,
    Tie,
    Vote,
)
from companion.games.mafia.mix import (
    describe_mix,
    mafia_among,
    roles_in,
    whole_mafia,
    why_not_fit,
    why_too_many_mafia,
)
from companion.games.mafia.odds import ASSUMPTIONS, town_wins
from companion.games.mafia.options import FEWEST, Options, usual_mafia
from companion.games.mafia.roles import MORE, PRINTED, cast_of
from companion.games.mafia.roles.jester import JESTER_WINS
from companion.games.mafia.roles.own import AIMS
from companion.games.mafia.roles.role import Role
from companion.games.mafia.script import step_back
from companion.games.mafia.set_up import SetUp, set_up
from companion.games.mafia.state import Town
from companion.games.mafia.timer import set_timer


class TownOdds(Odds, frozen=True):
    town_wins: float


class Mafia(SecretGame[Options, Town, Move]):
    about = About(
        "mafia",
        say("Mafia"),
        pitch=say("big groups"),
        kit="cards",
        needs=say("no cards, unless you like to deal the roles from the deck"),
        fewest=FEWEST,
        aliases=(say("Werewolf"),),
        minutes=30,
        goal=say("Vote out the hidden Mafia, before they take over the town."),
    )
    rules = Options
    printed_roles, more_roles = PRINTED, MORE
    asked_in_lobby = (
        *("facilitator", "deal", "headcount", "mafia", "own_roles"),
        *(role.option for role in PRINTED + MORE if role.option),
    )
    starter = ""
    plays = get_args(Sent)
    server_actions = (*SecretGame.server_actions, *get_args(Drawn))
    endings = (phases.TOWN_WINS, phases.MAFIA_WIN, JESTER_WINS, phases.NAMED, phases.ENDED_EARLY)
    own_jobs = tuple(AIMS.values())
    odds_questions = {"players": say("Players")}

    def settle(self, options: Options, players: int) -> Options:
        players = options.size_with(players)
        if players < self.about.fewest and not options.by_app:
            raise Illegal(
                "Mafia needs 4 players besides the facilitator, and has {players}.", players=players
            )
        super().settle(options, players)
        return replace(options, mafia=mafia_among(options, players))

    def notes(self, options: Options, players: int) -> list[Words]:
        return [describe_mix(options, options.size_with(players))]

    def rule_changes(self, state: Town) -> list[Words]:
        is_usual = state.options.mafia == usual_mafia(state.size)
        return state.options.changes(besides=("headcount", "mafia") if is_usual else ("headcount",))

    def headcount(self, options: Options, seated: int) -> int:
        return options.size_with(seated)

    def for_a_rematch(self, played: Options, asked: Options) -> Options:
        """By now everyone has a seat, so there is no headcount."""
        return replace(played, headcount=0, mafia=played.mafia if asked.mafia else 0)

    def cast(self, options: Options) -> Mapping[str, Role]:
        return cast_of(options)

    def roles_in(self, options: Options, players: int) -> list[Role]:
        return roles_in(options, options.size_with(players))

    def set_up(self, options: Options, seated: int) -> SetUp:
        return set_up(options, seated)

    def setup_hint(self, options: Options, players: int) -> Words:
        return self.odds(options, {"players": str(options.size_with(players))}).summary

    def host_plays(self, options: Options) -> bool:
        return options.by_app

    def start(self, options: Options, seats: Seats, first: int) -> Town:
        vacancies = options.size_with(len(seats)) - len(seats)
        return Town(options=options, seats=seats, alive=seats, vacancies=vacancies)

    def opening(self, state: Town, given: Circumstances) -> Deal | None:
        options = state.options
        return None if options.one_by_one else dealing.draw_deal(options, state.seats, given)

    def covering(self, state: Town, given: Circumstances) -> Cover | None:
        goes_round = bool(state.roles) and set(state.seats) <= given.phoneless
        return Cover() if goes_round and not state.options.by_app else None

    def deal_in(self, state: Town, player: int, role: object, given: Circumstances) -> list[Action]:
        return dealing.deal_in(state, player, role, given)

    def role_offer(self, state: Town, player: int | None, given: Circumstances) -> RoleOffer:
        return dealing.role_offer(state, player, given)

    def faces(self) -> dict[str, Face]:
        return {role.key: role.face for role in PRINTED + MORE}

    def codes(self, state: Town, viewer: Viewer, phoneless: frozenset[int]) -> Codes | None:
        if not (showing := passing.whose_code(state, viewer, phoneless)):
            return None
        cards = {
            player: RoleCard(role, state.cast[role].face, views.partners_of(state, player))
            for player, role in state.roles.items()
        }
        return Codes(state.deals, showing, cards)

    def is_unplayed(self, now: Moment[Town]) -> bool:
        return now.state.is_dealing

    def is_first_round(self, now: Moment[Town]) -> bool:
        return now.state.day <= 1

    def counts(self, moments: Sequence[Moment[Town]]) -> bool:
        return bool(moments and moments[-1].state.day)

    def sides(self, state: Town) -> dict[int, str]:
        return {p: state.role_of(p).side for p in state.roles if p in state.seats}

    def role_titles(self, state: Town) -> dict[int, Words]:
        return {player: state.role_of(player).title for player in state.roles}

    def gate(self, state: Town, action: Move, given: Circumstances) -> Action:
        return gate.admit(state, action, given)

    def play(self, state: Town, action: Move) -> Town:
        if state.outcome and state.verdict_in and isinstance(action, Advance):
            return state.but(verdict_in=False)  # closes the day whose verdict ended the match
        if state.outcome and not isinstance(action, Undo):
            raise Illegal("The match is over.")
        after = _move(state, action)
        if (
            after.is_public
            and after.serial == state.serial
            and not _goes_without_saying(state, action)
        ):
            after = after.noting_aside()
        return undoing.noting_slip(state, action, after)

    def after_seat_news(self, state: Town, news: SeatNews) -> Town:
        if isinstance(news, SeatMoved):
            state = state.but(borrowers=state.borrowers - {news.player}).answered_by(news.player)
        if isinstance(news, HostChanged):
            state = state.but(slip=None)
        return state.noting_aside()

    def view(self, state: Town, viewer: Viewer, phoneless: frozenset[int]) -> views.Shown:
        return views.view(state, viewer, phoneless, self._offered(state, viewer, phoneless))

    def _offered(self, town: Town, viewer: Viewer, phoneless: frozenset[int]) -> list[str]:
        """Screens ask this, so that they cannot disagree with the gate."""
        given = Circumstances(viewer, 0, phoneless, list.reverse, town.options)
        offered = []
        anyone = next(iter(town.alive), None)
        players: list[Move] = [Ready(), Choose(anyone), Vote(None), MoveOn()]
        hosts: list[Move] = [Advance(), ShowOfHands(None), StepBack(), CloseSeats()]
        for trial in players + hosts if viewer.host else players:
            with suppress(Refusal):
                self.apply(town, self.admit(town, trial, given))
                offered.append(tag_of(type(trial)))
        return offered

    def position(self, state: Town, log_length: int) -> int:
        return state.serial

    def odds(self, options: Options, query: Query) -> TownOdds:
        players = Number(say("Players"), 3, 40).read(query.get("players", 7))
        if fault := why_too_many_mafia(options, players):
            raise Illegal(fault)
        mafia = whole_mafia(options, players)
        chance = float(town_wins(players, mafia, night=options.first_phase == "night"))
        summary = say(
            "With {mafia} Mafia among {players}, the town wins {chance} of the time",
            mafia=mafia,
            players=players,
            chance=percent(chance),
        )
        return TownOdds(
            chance,
            summary=say("{summary}, {assumptions}.", summary=summary, assumptions=ASSUMPTIONS),
        )

    def rulebook(self, options: Options) -> View:
        sizes = [size for size in (4, 6, 8, 12) if not why_not_fit(options, size)]
        return {"mixes": {size: describe_mix(options, size) for size in sizes}}


def _move(town: Town, action: Move) -> Town:
    match action:
        case Deal(roles):
            return moves.deal(town, roles)
        case Latecomer():
            return moves.seat_latecomer(town, action)
        case Assign():
            return moves.assign(town, action)
        case CloseSeats():
            return moves.close_seats(town, action)
        case Ready():
            return moves.ready(town, action)
        case CodeShown():
            return moves.code_shown(town, action)
        case Choose():
            return moves.pick(town, action) if town.options.by_app else moves.call(town, action)
        case AnswerShown():
            return town.but(answer_shown=True)
        case StepBack():
            return step_back(town, action)
        case Strike() | Spare():
            return moves.use_power(town, action)
        case SetTimer():
            return town.but(timer=set_timer(town.timer, action))
        case Vote():
            return moves.vote(town, action)
        case Count():
            return moves.count(town)
        case Tie():
            return moves.tie(town, action)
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
        case Finish():
            return moves.end(town, action)
        case Undo():
            return undoing.take_back(town, action).noting_aside()
    assert_never(action)


def _goes_without_saying(town: Town, action: Action) -> bool:
    """The screens show these in their own way, so they are not kept on them as asides."""
    return isinstance(action, Assign | Lend) or bool(
        isinstance(action, Latecomer) and town.vacancies
    )
