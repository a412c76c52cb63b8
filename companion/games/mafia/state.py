"""A Mafia match in progress, secrets and all. Only `views` decides who sees what."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

from companion.engine.secret_game import SecretState
from companion.engine.state import Seats
from companion.engine.words import Words, say
from companion.games.mafia.mix import role_mix, wakings_of, why_not_fit
from companion.games.mafia.options import FEWEST, Options
from companion.games.mafia.roles import cast_of
from companion.games.mafia.roles.role import Role, Waking
from companion.games.mafia.timer import Timer

Phase = Literal["deal", "night", "day", "over"]
THE_HOST = 0  # as a holder of the phone, with a seat or without


class Chapter(NamedTuple):
    title: Words
    lines: tuple[Words, ...]
    before: "Chapter | None"


class Power(NamedTuple):
    """A strike or a spare, which waits for dawn."""

    strikes: bool
    target: int
    calls_before: int | None  # its place in the night's script; None if it was entered by day


class Slip(NamedTuple):
    """The facilitator's last entry, which Undo takes back."""

    before: "Town"
    told: Words
    is_secret: bool


class Town(SecretState, frozen=True, kw_only=True):
    options: Options

    # Known to everyone
    alive: Seats
    vacancies: int = 0  # seats in the deal for people who are yet to be scanned
    phase: Phase = "deal"
    day: int = 0
    serial: int = 0  # goes up with each phase and ballot
    deals: int = 0
    redealt: frozenset[int] = frozenset()  # whose roles the latest deal replaced
    seen: frozenset[int] = frozenset()
    revealed: frozenset[int] = frozenset()
    news: Words = ""
    asides: tuple[Words, ...] = ()  # what the table has been told since the phase opened
    verdict_in: bool = False
    run_off: Seats = ()
    closed_votes: dict[int, int | None] = {}
    timer: Timer | None = None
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
    picks: dict[int, int | None] = {}  # by player, oldest first
    calls: dict[str, int | None] = {}  # by role, as the facilitator entered them
    final: frozenset[int] = frozenset()  # whose last pick was made on the passed phone
    yet_to_look: frozenset[int] = frozenset()  # at what came of it
    answer_shown: bool = False
    powers: tuple[Power, ...] = ()
    spent: frozenset[str] = frozenset()  # roles that have had their one go
    last_picks: dict[str, int | None] = {}  # by role
    findings: dict[str, dict[int, str]] = {}  # by the role that learned them
    own_votes: dict[int, int | None] = {}
    entered_votes: dict[int, int | None] = {}
    impatient: frozenset[int] = frozenset()
    story: Chapter | None = None
    slip: Slip | None = None

    @property
    def struck(self) -> frozenset[int]:
        return frozenset(power.target for power in self.powers if power.strikes)

    @property
    def spared(self) -> frozenset[int]:
        return frozenset(power.target for power in self.powers if not power.strikes)

    @property
    def ballot(self) -> tuple[object, ...]:
        """Votes belong to one of these."""
        return (self.phase, self.day, self.run_off)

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
    def tie_goes_on(self) -> bool:
        """Whether a tie in this ballot leads to a run-off."""
        return self.options.tie == "run-off" and not self.run_off

    @property
    def host_is_away(self) -> bool:
        return self.covered or bool(self.lent_to)

    @property
    def is_dealing(self) -> bool:
        return self.phase == "deal"

    @property
    def cast(self) -> Mapping[str, Role]:
        return cast_of(self.options)

    @property
    def size(self) -> int:
        return len(self.seats) + self.vacancies

    @property
    def mix(self) -> list[str]:
        return role_mix(self.options, self.size)

    @property
    def wakings(self) -> Mapping[str, Waking]:
        """Of the roles that are called tonight, in that order."""
        return wakings_of(self.options, self.size, is_first_night=not self.last_picks)

    @property
    def may_pick_nobody(self) -> bool:
        """Everyone may where one role needs to, so that its player does not stand out."""
        return any(waking.once_a_match for waking in self.wakings.values())

    @property
    def finder(self) -> Role | None:
        """The role that learns something at night, unless the table knows that it is out."""
        known_out = {self.roles[player] for player in self.revealed}
        finders = (role for role, waking in self.wakings.items() if waking.finding)
        return next((self.cast[role] for role in finders if role not in known_out), None)

    @property
    def answers_at_once(self) -> bool:
        """Whether a final pick has its answer before dawn. A block could still take that away."""
        return bool(self.finder) and not self.options.escort

    @property
    def misfit(self) -> Words:
        """Why those who are left in the deal cannot play."""
        if self.size < FEWEST:
            return say(
                "Mafia needs {fewest} players. Deal someone in, or end the match.", fewest=FEWEST
            )
        fault = why_not_fit(self.options, self.size) if self.is_dealing else ""
        return fault and say("{fault} Deal someone in, or end the match.", fault=fault)

    @property
    def surplus(self) -> list[str]:
        """Roles given too often, halfway through a correction."""
        return list(Counter(self.roles.values()) - Counter(self.mix))

    @property
    def roles_left(self) -> list[str]:
        left = Counter(self.mix) - Counter(self.roles.values())
        # In a stored match, someone may have left without a role, and taken the least one along.
        return list(left.elements())[: len(self.without_role) + self.vacancies]

    @property
    def without_role(self) -> Seats:
        return tuple(player for player in self.alive if player not in self.roles)

    @property
    def mafia(self) -> Seats:
        return self.on_side("mafia")

    def awaits_a_phone(self, player: int) -> bool:
        return self.options.by_scanning and player in self.without_role

    def role_of(self, player: int) -> Role:
        return self.cast[self.roles[player]]

    def on_side(self, side: str) -> Seats:
        return tuple(p for p in self.seats if p in self.roles and self.role_of(p).side == side)

    def call_for(self, role: str | None) -> str | None:
        """A Godfather's pick is the Mafia's."""
        return self.cast[role].circle if role and role not in self.wakings else role

    def woken_by(self, call: str) -> Seats:
        dealt = (player for player in self.alive if player in self.roles)
        return tuple(p for p in dealt if call in (self.roles[p], self.role_of(p).circle))

    def has_answered(self, player: int) -> bool:
        answers = {"deal": self.seen, "night": self.picks, "day": self.votes, "over": ()}
        return player in answers[self.phase] and player not in self.yet_to_look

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

    @property
    def told(self) -> Words:
        """What this entry has said so far, with its full stop."""
        return self.said and say("{said}.", said=self.said)

    def recording(self, *lines: Words) -> Self:
        """Add a chapter to the story, under the name of this phase."""
        titles = {"night": say("Night {day}"), "day": say("Day {day}")}
        title = say(titles.get(self.phase, say("Deal")), day=self.day)
        return self.but(story=Chapter(title, lines, self.story))
