"""The contract for a game with secrets. Any that keeps it has its seats guarded by the table."""

from abc import abstractmethod
from typing import ClassVar, Generic, TypeVar, cast

import msgspec

from companion.engine.actions import Action, Player
from companion.engine.game import Circumstances, Game, R, Viewer
from companion.engine.open_game import A
from companion.engine.refusals import Forbidden, Illegal
from companion.engine.state import Moment, Seats, State
from companion.engine.words import Words, who


class Vouch(Action, frozen=True, tag="vouch"):
    """Another player has seen that this one needs a new phone."""

    also_seats = ("witness",)
    player: Player
    witness: int = 0


class SeatMoved(Action, frozen=True, tag="seat-moved"):
    also_seats = ("player",)
    player: int


class HostChanged(Action, frozen=True, tag="host-changed"):
    also_seats = ("player",)
    player: int


SeatNews = Vouch | SeatMoved | HostChanged


class SecretState(State, frozen=True, kw_only=True):
    vouched: frozenset[tuple[int, int]] = frozenset()  # (witness, player)

    @property
    def is_dealing(self) -> bool:
        """Whether a latecomer can still be given a secret."""
        return False

    @property
    def host_is_away(self) -> bool:
        """Whether the host's phone may be in other hands."""
        return False

    def awaits_a_phone(self, player: int) -> bool:
        """Whether a seat has no secret yet, and needs a phone to be given one."""
        return False

    def is_vouched_for(self, player: int, host: int | None) -> bool:
        return any(seat == player and witness != host for witness, seat in self.vouched)

    def require_seated(self, player: int) -> None:
        if player not in self.seats:
            raise Illegal("{player} is not playing in this match.", player=who(player))


class RoleOffer(msgspec.Struct, frozen=True):
    """What a host can do, during the deal, for someone whom they have scanned or picked."""

    usual: Words  # the button that names no role
    warning: Words = ""
    roles: dict[str, Words] = {}  # those that they may choose instead, with their titles
    about_choosing: Words = ""
    is_foregone: bool = False  # the scan itself is the host's word, and nothing is left to ask


class Face(msgspec.Struct, frozen=True):
    """What a role's card says."""

    you_are: Words
    title: Words
    described: str  # by a table that made the role up
    job: Words
    emblem: str  # an SVG path, in a square of 48


class RoleCard(msgspec.Struct, frozen=True):
    role: str
    face: Face
    partners: Seats


class Codes(msgspec.Struct, frozen=True):
    """A deal that goes to other phones as QR codes."""

    deal: int
    showing: int  # whose it is now
    cards: dict[int, RoleCard]


T = TypeVar("T", bound=SecretState)


class SecretGame(Game[R, T], Generic[R, T, A]):
    table_actions: ClassVar[tuple[type[Action], ...]] = (Vouch,)
    server_actions: ClassVar[tuple[type[Action], ...]] = (SeatMoved, HostChanged)

    @abstractmethod
    def gate(self, state: T, action: A, given: Circumstances) -> Action:
        """`admit`, for the game's own actions. No refusal may depend on a secret."""

    @abstractmethod
    def play(self, state: T, action: A) -> T: ...

    @abstractmethod
    def position(self, state: T, log_length: int) -> int:
        """It must count only what everyone saw happen."""

    def after_seat_news(self, state: T, news: SeatNews) -> T:
        return state

    def covering(self, state: T, given: Circumstances) -> Action | None:
        """An entry that covers the host's phone, if it must be handed on as the match starts."""
        return None

    def deal_in(self, state: T, player: int, role: object, given: Circumstances) -> list[Action]:
        """While it `is_dealing`: the entries that bring a player in, and give them a role."""
        raise Illegal("{about} takes no latecomers.", about=self.about.name)

    def role_offer(self, state: T, player: int | None, given: Circumstances) -> RoleOffer | None:
        return None

    own_jobs: ClassVar[tuple[Words, ...]] = ()  # what a role that a table makes up may be told

    def faces(self) -> dict[str, Face]:
        """Of the roles that every table has, by key."""
        return {}

    def codes(self, state: T, viewer: Viewer, phoneless: frozenset[int]) -> Codes | None:
        """Every secret of the deal, while this viewer is to show someone their code."""
        return None

    def number_in_log(self, moment: Moment[T]) -> int:
        """A gap in the numbers would tell that something was entered in secret."""
        return moment.told

    def admit(self, state: T, action: Action, given: Circumstances) -> Action:
        if isinstance(action, Vouch):
            witness = given.viewer.player
            if given.viewer.host or witness not in state.seats or witness == action.player:
                raise Forbidden("Another player must vouch: not the host, nor the seat itself.")
            return Vouch(action.player, witness)
        if isinstance(action, SeatMoved | HostChanged):
            return action
        return self.gate(state, cast(A, action), given)

    def apply(self, state: T, action: Action) -> T:
        state = state.but(is_public=False, said="")
        if not isinstance(action, SeatNews):
            return self.play(state, cast(A, action))
        if state.outcome:
            raise Illegal("The match is over.")
        return self.after_seat_news(_announce(state, action), action)


def _announce(state: T, news: SeatNews) -> T:
    match news:
        case Vouch(player, witness):
            state.require_seated(player)
            state = state.but(vouched=state.vouched | {(witness, player)})
            return state.saying(
                "{witness} vouched that {player} needs a new phone",
                witness=who(witness),
                player=who(player),
            )
        case SeatMoved(player):
            state = state.but(vouched=frozenset(p for p in state.vouched if p[1] != player))
            return state.saying("{player}’s seat moved to another phone", player=who(player))
        case HostChanged(player):
            return state.saying("{player} became the host", player=who(player))
