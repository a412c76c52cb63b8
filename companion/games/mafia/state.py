"""A Mafia match in progress, secrets and all. Only `views` decides who sees what."""

from collections import Counter
from typing import Literal, NamedTuple, Self

from companion.engine.secret_game import SecretState
from companion.engine.state import Seats
from companion.games.mafia.options import FEWEST, Options
from companion.games.mafia.roles import ROLES, WAKING, role_mix

Phase = Literal["deal", "night", "day", "over"]
THE_HOST = 0  # as a holder of the phone, with a seat or without


class Chapter(NamedTuple):
    title: str
    lines: tuple[str, ...]
    before: "Chapter | None"


class Town(SecretState, frozen=True, kw_only=True):
    options: Options

    # Known to everyone
    alive: Seats
    phase: Phase = "deal"
    day: int = 0
    serial: int = 0  # goes up with each phase and ballot
    deals: int = 0
    seen: frozenset[int] = frozenset()
    revealed: frozenset[int] = frozenset()
    news: str = ""
    asides: tuple[str, ...] = ()  # what the table has been told since the phase opened
    verdict_in: bool = False
    run_off: Seats = ()
    closed_votes: dict[int, int | None] = {}
    deadline: int | None = None
    lent_to: int | None = None
    covered: bool = False  # the host's phone is between two people, and shows nobody's secrets
    handing_to: int | None = None  # whom it was covered for, if not whoever is next
    had_the_phone: dict[int, int] = {}  # how often in this phase, the latest last
    holders: Seats = ()  # in this phase, the host too, the latest last
    borrowers: frozenset[int] = frozenset()  # until they next answer on a phone of their own
    out_of_turn: Seats = ()  # the seats that it was opened on in this phase
    out_of_turn_before: Seats = ()  # and in the phase before

    # Secret
    roles: dict[int, str] = {}
    picks: dict[int, int] = {}  # by player, oldest first
    calls: dict[str, int | None] = {}  # by role, as the facilitator entered them
    answer_shown: bool = False
    last_picks: dict[str, int | None] = {}  # by role
    findings: dict[str, dict[int, str]] = {}  # by the role that learned them
    own_votes: dict[int, int | None] = {}
    entered_votes: dict[int, int | None] = {}
    impatient: frozenset[int] = frozenset()
    story: Chapter | None = None
    before_slip: "Town | None" = None  # what the facilitator's undo goes back to

    @property
    def votes(self) -> dict[int, int | None]:
        return self.own_votes | self.entered_votes

    @property
    def candidates(self) -> Seats:
        return tuple(player for player in self.run_off or self.alive if player in self.alive)

    @property
    def needed(self) -> Seats:
        return () if self.outcome else self.alive

    @property
    def ballot_is_open(self) -> bool:
        return self.phase == "day" and not self.verdict_in

    @property
    def host_is_away(self) -> bool:
        return self.covered or bool(self.lent_to)

    @property
    def is_dealing(self) -> bool:
        return self.phase == "deal"

    @property
    def mix(self) -> list[str]:
        return role_mix(self.options, len(self.seats))

    @property
    def night_roles(self) -> list[str]:
        """Those in the deal, in the order that they are woken."""
        return [role for role in WAKING if role in self.mix]

    @property
    def too_few(self) -> bool:
        return len(self.seats) < FEWEST

    @property
    def surplus(self) -> list[str]:
        """Roles given too often, halfway through a correction."""
        return list(Counter(self.roles.values()) - Counter(self.mix))

    @property
    def roles_left(self) -> list[str]:
        left = Counter(self.mix) - Counter(self.roles.values())
        # In a stored match, someone may have left without a role, and taken the least one along.
        return list(left.elements())[: len(self.without_role)]

    @property
    def without_role(self) -> Seats:
        return tuple(player for player in self.alive if player not in self.roles)

    @property
    def mafia(self) -> Seats:
        return self.on_side("mafia")

    def on_side(self, side: str) -> Seats:
        return tuple(p for p in self.seats if p in self.roles and ROLES[self.roles[p]].side == side)

    def living(self, role: str) -> Seats:
        return tuple(player for player in self.alive if self.roles.get(player) == role)

    def has_answered(self, player: int) -> bool:
        answers = {"deal": self.seen, "night": self.picks, "day": self.votes, "over": ()}
        return player in answers[self.phase]

    def without(self, player: int) -> Self:
        return self.but(alive=tuple(other for other in self.alive if other != player))

    def answered_by(self, player: int) -> Self:
        if player == self.lent_to:
            return self.but(covered=True)
        return self.but(borrowers=self.borrowers - {player})

    def with_a_new_round_of_the_phone(self) -> Self:
        return self.but(covered=self.host_is_away, handing_to=None, had_the_phone={}, holders=())

    def noting_aside(self) -> Self:
        """Keep what was just said on every screen for the rest of the phase."""
        return self.but(asides=(*self.asides[-2:], self.said))

    def recording(self, title: str, *lines: str) -> Self:
        return self.but(story=Chapter(title, lines, self.story))
