"""The contract between a game and the rest of the app."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

import msgspec

from companion.engine.actions import Action, Amend, Resume, tag_of
from companion.engine.answers import Checker, Odds
from companion.engine.feats import Feat, FeatKind
from companion.engine.fields import declared, read_struct
from companion.engine.options import HouseRules
from companion.engine.refusals import Illegal, Malformed, NotFound
from companion.engine.state import Ending, Moment, S, Seats, State
from companion.engine.text import quoted
from companion.engine.words import Words, listed, say

R = TypeVar("R", bound=HouseRules)
View = dict[str, Any]  # for what only a game's rulebook reads
Query = Mapping[str, str]
NOTHING_TYPED: Query = MappingProxyType({})


class About(NamedTuple):
    slug: str
    name: Words
    pitch: Words  # whom it suits, in a word or three
    kit: Literal["cards", "dice", "paper"]
    needs: Words
    fewest: int
    most: int | None = None
    aliases: tuple[Words, ...] = ()
    minutes: int = 0  # that a match roughly takes
    goal: Words = ""

    @property
    def players(self) -> str:
        if self.most is None:
            return f"{self.fewest}+"
        return str(self.most) if self.most == self.fewest else f"{self.fewest}–{self.most}"


class Viewer(NamedTuple):
    """Who is looking. The default is a stranger, or a shared screen."""

    player: int | None = None
    host: bool = False
    asking_for: int | None = None  # a seat that a stranger wants back

    @property
    def at_table(self) -> bool:
        return self.host or self.player is not None


class Circumstances(NamedTuple):
    """What a game may not find out for itself. Whatever it uses goes into the logged action."""

    viewer: Viewer
    now: int
    phoneless: frozenset[int]
    shuffle: Callable[[list[Any]], None]
    asked: HouseRules  # as the host gave them, before the size of the group settled them


class Preview(msgspec.Struct, frozen=True, kw_only=True):
    """What half-entered dice or cards would come to."""

    problem: Words = ""


class Preparing(Generic[R, S]):
    """What the lobby asks of a game. Most need none of it changed."""

    about: ClassVar[About]
    starter: ClassVar[Words] = say("Who starts")  # empty if the table does not choose
    asked_in_lobby: ClassVar[tuple[str, ...]] = ()  # by its lobby.html, not under house rules

    def title(self, options: R) -> Words:
        """What a match is called. Standings count each title as a game of its own."""
        return self.about.name

    def most_seats(self, options: R) -> int | None:
        """How many it can seat. Dice go round any number of players, and a deck does not."""
        return self.about.most if self.about.kit == "cards" else None

    def settle(self, options: R, players: int) -> R:
        """Refuse a group of the wrong size, and fill in options that depend on it."""
        name, fewest, most = self.title(options), self.about.fewest, self.most_seats(options)
        if players < fewest:
            raise Illegal(
                "{name} needs at least {fewest} players, and has {players}.",
                name=name,
                fewest=fewest,
                players=players,
            )
        if most and players > most:
            raise Illegal(
                "The deck serves at most {most} players in {name}, not {players}.",
                most=most,
                name=name,
                players=players,
            )
        return options

    def notes(self, options: R, players: int) -> list[Words]:
        """What a group of this size should know before it starts."""
        if self.about.most and players > self.about.most:
            return [
                say(
                    "The rules stop at {most} players. More works, with longer waits.",
                    most=self.about.most,
                )
            ]
        return []

    def rule_changes(self, state: S) -> list[Words]:
        """How a match differs from the printed game."""
        return state.options.changes()

    def headcount(self, options: R, seated: int) -> int:
        """How many a match is for, with any who will come once it has started."""
        return seated

    def for_a_rematch(self, played: R, asked: R) -> R:
        """A match's own options, less what `settle` filled in that the host had left open."""
        return played

    def for_a_drive(self, options: R) -> R:
        """The options under which each table of a drive plays one match a round."""
        return options

    def setup_hint(self, options: R, players: int) -> Words:
        return ""

    def host_plays(self, options: R) -> bool:
        return True


class Teaching(Generic[R, S]):
    """What a game may offer besides refereeing: a checker, odds, hints and its rulebook."""

    about: ClassVar[About]
    checker: ClassVar[Checker | None] = None
    odds_questions: ClassVar[Mapping[str, Words] | None] = None  # query fields, with their labels

    def is_first_round(self, now: Moment[S]) -> bool:
        """Whether a table that is new to the game is still to be coached."""
        return now.state.round == 1 and now.state.turn not in now.state.had_turn

    def hands_dealt(self, options: R, players: int) -> list[int]:
        """How many cards each seat starts with."""
        return []

    def hint(self, state: S, draft: Query) -> Words:
        """One quiet line of odds, for a table that asked for them."""
        return ""

    def odds(self, options: R, query: Query) -> Odds:
        """Answers the `odds_questions`."""
        raise NotFound("There are no odds for {about}.", about=self.about.name)

    def rulebook(self, options: R) -> View:
        """The figures for the rulebook and the crib, worked out by the code that referees."""
        return {}


class Recording(Generic[R, S]):
    """What history keeps of a finished match, besides its scores and winners."""

    feat_kinds: ClassVar[Mapping[str, FeatKind]] = {}
    adds_up: ClassVar[bool] = False  # its scores mean the same from one match to the next
    full_score: ClassVar[int | None] = None  # the first to reach it stops everyone in the room

    def lowest_wins(self, options: R) -> bool:
        return False

    def total_label(self, options: R) -> Words:
        """What the foot of the sheet is called. Only a sum of its column is a total."""
        return say("Total")

    def counts(self, moments: Sequence[Moment[S]]) -> bool:
        """Whether a finished match goes into the standings."""
        return bool(moments)

    def is_scored(self, moments: Sequence[Moment[S]]) -> bool:
        """Whether the scores of a finished match say how everyone did."""
        return True

    def tie_breaks(self, moments: Sequence[Moment[S]]) -> dict[int, int]:
        """What places those who finish on equal scores. Higher is better, and from 1 up."""
        return {}

    def sides(self, state: S) -> dict[int, str]:
        """Each player's side, by a key that is stored, and so never changes."""
        return {}

    def role_titles(self, state: S) -> dict[int, Words]:
        """Each player's role, as a screen names it."""
        return {}

    def feats(self, moments: Sequence[Moment[S]]) -> Iterable[Feat]:
        """Every feat of the match, in order, under the keys of `feat_kinds`."""
        return ()

    def review(self, moments: Sequence[Moment[S]]) -> msgspec.Struct | None:
        """Anything more that the game can say about a finished match."""
        return None


class Game(Preparing[R, S], Teaching[R, S], Recording[R, S], ABC):
    """A fold over a log. It reads no clock, draws nothing at random, and knows no names."""

    rules: type[R]
    plays: ClassVar[tuple[type[Action], ...]]
    table_actions: ClassVar[tuple[type[Action], ...]] = ()  # leaving, undoing and the like
    server_actions: ClassVar[tuple[type[Action], ...]] = ()  # logged, but never sent by a phone
    rules_version: ClassVar[int] = 1
    endings: ClassVar[tuple[Ending, ...]] = ()

    @abstractmethod
    def start(self, options: R, seats: Seats, first: int) -> S: ...

    @abstractmethod
    def admit(self, state: S, action: Action, given: Circumstances) -> Action:
        """Check that the action is the sender's to take, and complete it for the log."""

    @abstractmethod
    def apply(self, state: S, action: Action) -> S:
        """The next state, or a refusal worded for a player."""

    @abstractmethod
    def view(self, state: S, viewer: Viewer, phoneless: frozenset[int]) -> msgspec.Struct:
        """What a viewer is shown, built up from what they may know.

        Screens and the API get nothing else.
        """

    def opening(self, state: S, given: Circumstances) -> Action | None:
        """An entry that the server makes as the match starts."""
        return None

    def follows_the_end(self, state: S, action: Action) -> bool:
        """Whether an action is taken though the match is over, to say how it really ended."""
        return False

    def is_unplayed(self, now: Moment[S]) -> bool:
        return now.before is None

    def leaders(self, state: S) -> Seats:
        """Who wins if the match ends now. Only they may wear a crown."""
        return ()

    def as_corrected(self, moment: Moment[S]) -> Action | None:
        """The entry as its correction starts out: for a turn, the quick way to enter all of it."""
        return moment.action

    def position(self, state: S, log_length: int) -> int:
        """A public count, which goes up whenever forms drawn earlier must be refused."""
        return log_length

    def number_in_log(self, moment: Moment[S]) -> int:
        return moment.entry

    def preview(self, state: S, draft: Query) -> Preview | None:
        return None

    @cached_property
    def actions(self) -> dict[str, type[Action]]:
        return {tag_of(action): action for action in (*self.plays, *self.table_actions)}

    @property
    def has_sheet(self) -> bool:
        """Whether its entries go on a scoresheet, which all see alike and the table can correct."""
        return Amend in self.table_actions

    def ending(self, key: str) -> Ending:
        return next(ending for ending in self.endings if ending.key == key)

    def read_action(self, payload: Mapping[str, Any], form: Mapping[str, Any] = {}) -> Action:
        """Read what a phone sent. The action takes the fields that it knows from `form`."""
        fields = dict(payload)
        tag = fields.pop("type", None)
        if not isinstance(tag, str) or tag not in self.actions:
            fault = (
                say("The action needs a type")
                if tag is None
                else say("{tag} is no action here", tag=quoted(tag))
            )
            raise Malformed(
                "{fault}. {about} takes {actions}.",
                fault=fault,
                about=self.about.name,
                actions=listed(self.actions),
            )
        kind = self.actions[tag]
        return read_struct(kind, {k: v for k, v in form.items() if k in declared(kind)} | fields)

    def load_action(self, stored: Mapping[str, Any]) -> Action:
        return msgspec.convert(stored, self._stored_actions[stored["type"]], str_keys=True)

    @cached_property
    def _stored_actions(self) -> dict[str, type[Action]]:
        by_server: list[type[Action]] = [Resume, *self.server_actions]
        return self.actions | {tag_of(kind): kind for kind in by_server}

    def allows(self, state: S, action: Action) -> bool:
        """Whether the rules would take an action. Buttons ask, so that they cannot disagree."""
        try:
            self.apply(state, action)
        except Illegal:
            return False
        return True


AnyGame = Game[HouseRules, State]


def store_action(action: Action) -> dict[str, Any]:
    stored: dict[str, Any] = msgspec.to_builtins(action, str_keys=True)
    return stored
