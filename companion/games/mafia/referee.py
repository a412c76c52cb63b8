"""Mafia: a few strike by night, and the town votes by day."""

from msgspec.structs import replace

from companion.engine.actions import Action, End, Undo
from companion.engine.fields import Number
from companion.engine.game import About, Circumstances, Game, Query, View, Viewer
from companion.engine.refusals import Illegal
from companion.engine.state import Moment, Seats
from companion.engine.words import percent, who
from companion.games.mafia import dealing, gate, moves, passing, phases, views
from companion.games.mafia.actions import (
    Advance,
    AnswerShown,
    Assign,
    Choose,
    Cover,
    Deal,
    Depart,
    Eliminate,
    HostChanged,
    Latecomer,
    Lend,
    MoveOn,
    Ready,
    SeatMoved,
    ShowOfHands,
    Vote,
    Vouch,
)
from companion.games.mafia.odds import ASSUMPTIONS, town_wins
from companion.games.mafia.options import (
    FEWEST,
    ROLES,
    Options,
    describe_mix,
    mafia_among,
    role_mix,
    usual_mafia,
)
from companion.games.mafia.state import Town

_FACILITATORS = (Assign, Choose, Eliminate, ShowOfHands, Advance, End)


class Mafia(Game[Options, Town]):
    about = About(
        "mafia",
        "Mafia",
        pitch="secret roles",
        kit="cards",
        needs="no cards, unless you like to deal the roles from the deck",
        fewest=FEWEST,
        aliases=("Werewolf",),
    )
    rules = Options
    secret = True
    plays = (
        Ready,
        Assign,
        Choose,
        AnswerShown,
        Vote,
        Eliminate,
        ShowOfHands,
        Advance,
        MoveOn,
        Lend,
        Cover,
        Vouch,
    )
    table_actions = (Depart, End, Undo)
    server_actions = (Deal, Latecomer, SeatMoved, HostChanged)
    odds_questions = {"players": "Players"}

    def settle(self, options: Options, players: int) -> Options:
        if players < self.about.fewest and not options.by_app:
            raise Illegal(f"Mafia needs 4 players besides the facilitator, and has {players}.")
        super().settle(options, players)
        mafia = mafia_among(options, players)
        return replace(options, mafia=mafia)

    def notes(self, options: Options, players: int) -> list[str]:
        return [describe_mix(role_mix(options, players))]

    def house_rules(self, state: Town) -> list[str]:
        is_usual = state.options.mafia == usual_mafia(len(state.seats))
        return (replace(state.options, mafia=0) if is_usual else state.options).changes()

    def setup_hint(self, options: Options, players: int) -> str:
        return str(self.odds(options, {"players": str(players)})["summary"])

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

    def host_is_away(self, state: Town) -> bool:
        return state.host_is_away and not state.outcome

    def hand_over(self, state: Town, host: Viewer, phoneless: frozenset[int]) -> View:
        return passing.hand_over(state, host, phoneless)

    def is_unplayed(self, now: Moment) -> bool:
        return bool(now.state.phase == "deal")

    def admit(self, state: Town, action: Action, given: Circumstances) -> Action:
        return gate.admit(state, action, given)

    def apply(self, state: Town, action: Action) -> Town:
        town = state.but(said="")
        if isinstance(action, Undo):
            return _noting_aside(moves.take_back(town))
        if town.outcome and town.verdict_in and isinstance(action, Advance):
            return town.but(verdict_in=False)  # closes the day whose verdict ended the match
        if town.outcome:
            raise Illegal("The match is over.")
        after = self._play(town, action)
        if after.said and after.serial == town.serial and not isinstance(action, Assign | Lend):
            after = _noting_aside(after)
        is_a_slip = _facilitator_may_take_back(action) and not town.options.by_app
        return after.but(before_slip=town) if is_a_slip else after

    def _play(self, town: Town, action: Action) -> Town:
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
            case HostChanged(player):
                return town.but(before_slip=None).saying(f"{who(player)} became the host")
            case Depart():
                return moves.depart(town, action)
            case Vouch(player, witness):
                moves.require_seated(town, player)
                town = town.but(vouched=town.vouched | {(witness, player)})
                return town.saying(f"{who(witness)} vouched that {who(player)} needs a new phone")
            case SeatMoved(player):
                vouched = frozenset(pair for pair in town.vouched if pair[1] != player)
                town = town.but(vouched=vouched, borrowers=town.borrowers - {player})
                town = town.answered_by(player)
                return town.saying(f"{who(player)}’s seat moved to another phone")
        return phases.finish(
            town.saying("The host ended the match"), (), "Ended early", "Nobody wins"
        )

    def view(self, state: Town, viewer: Viewer) -> View:
        return views.view(state, viewer)

    def position(self, state: Town, log_length: int) -> int:
        return state.serial

    def odds(self, options: Options, query: Query) -> View:
        players = Number("Players", 3, 40).read(query.get("players", 7))
        mafia = mafia_among(options, players)
        chance = float(town_wins(players, mafia, night=options.first_phase == "night"))
        return {
            "town_wins": chance,
            "summary": f"With {mafia} Mafia among {players}, the town wins "
            f"{percent(chance)} of the time, {ASSUMPTIONS}.",
        }

    def rulebook(self, options: Options) -> View:
        sizes = [size for size in (4, 6, 8, 12) if 2 * options.mafia < size]
        return {
            "roles": {name: role._asdict() for name, role in ROLES.items()},
            "mixes": {size: describe_mix(role_mix(options, size)) for size in sizes},
        }


def _facilitator_may_take_back(action: Action) -> bool:
    if isinstance(action, Depart):
        return not action.fresh_deal  # whose roles people may have seen by then
    return action.by_facilitator if isinstance(action, Vote) else isinstance(action, _FACILITATORS)


def _noting_aside(town: Town) -> Town:
    """Keep what was said on every screen for the rest of the phase."""
    return town.but(asides=(*town.asides[-2:], town.said))
