"""Spoons: collect four of a kind and grab a spoon. Whoever misses takes a letter."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Annotated, assert_never

import msgspec

from companion.engine.actions import Action, Adjust, Enter
from companion.engine.cards import SUITS
from companion.engine.feats import Feat, FeatKind
from companion.engine.fields import Seat, Text
from companion.engine.game import About, View
from companion.engine.open_game import ALWAYS, OpenGame, no_scores, require_playing
from companion.engine.options import HouseRules, count_rounds
from companion.engine.refusals import Illegal, Malformed
from companion.engine.state import Ending, Moment, Seats, State
from companion.engine.text import quoted
from companion.engine.words import Words, say, who


class _Word(Text):
    def read(self, raw: object) -> str:
        word = Text(self.label, 100).read(raw).upper().replace("-", "").replace(" ", "")
        if not all(letter[0].isalpha() for letter in letters_of(word)):
            raise Malformed(
                "{label}: {typed} is not a word made of letters.",
                label=self.label,
                typed=quoted(raw),
            )
        if not 1 <= len(letters_of(word)) <= self.longest:
            raise Malformed(
                "{label}: use from 1 to {longest} letters.", label=self.label, longest=self.longest
            )
        return word


class Options(HouseRules, frozen=True):
    word: Annotated[str, _Word(say("The word to spell"), 12)] = "SPOON"


class Miss(Action, frozen=True, tag="miss"):
    label = say("A missed spoon")
    player: Annotated[int, Seat(say("Who missed"))]


class SpoonsState(State, frozen=True, kw_only=True):
    options: Options
    scores: dict[int, int] = {}
    just_out: int | None = None  # whose going has just taken a spoon off the table

    @property
    def letters(self) -> list[str]:
        return letters_of(self.options.word)

    @property
    def still_in(self) -> Seats:
        return tuple(seat for seat in self.playing if self.scores[seat] < len(self.letters))


class Promised(msgspec.Struct, frozen=True):
    spoons: int
    out: list[int]


class Shown(Promised, frozen=True):
    letters: list[str]
    just_out: int | None


LAST_IN = Ending("last-in", say("The last player in"))


class Spoons(OpenGame[Options, SpoonsState, Miss]):
    about = About(
        "spoons",
        say("Spoons"),
        pitch=say("loud crowds"),
        kit="cards",
        needs=say("the deck, and one spoon fewer than there are players"),
        fewest=3,
        most=13,
        aliases=(say("Pig"),),
        minutes=20,
        goal=say("Collect four of a kind, and never be left without a spoon."),
    )
    rules = Options
    feat_kinds = {"spoon_run": FeatKind(say("Longest run with a spoon"), count_rounds, least=4)}
    starter = ""
    plays = (Miss,)
    endings = (*OpenGame.endings, LAST_IN)
    table_actions = (Adjust, Enter, *ALWAYS)

    def start(self, options: Options, seats: Seats, first: int) -> SpoonsState:
        return SpoonsState(options=options, seats=seats, scores=no_scores(seats))

    def notes(self, options: Options, players: int) -> list[Words]:
        if players == self.about.most:
            return [
                say("Thirteen players hold all 52 cards, with none to draw. Add a second deck.")
            ]
        return []

    def apply(self, state: SpoonsState, action: Action) -> SpoonsState:
        after = super().apply(state, action)
        gone = (player for player in state.still_in if player not in after.still_in)
        return after.but(just_out=next(gone, None))

    def play(self, state: SpoonsState, action: Miss) -> SpoonsState:
        if not isinstance(action, Miss):
            assert_never(action)
        player = action.player
        require_playing(state, player)
        if player not in state.still_in:
            raise Illegal("{player} is already out.", player=who(player))
        letter = state.letters[state.scores[player]]
        state = state.scoring(player, 1).marking(player, letter).but(round=state.round + 1)
        return _check_for_winner(
            state.saying(
                "{player} missed and took the {letter}", player=who(player), letter=letter
            ),
            player,
        )

    def after_leaving(self, state: SpoonsState, player: int) -> SpoonsState:
        return _check_for_winner(state, player)

    def after_adjusting(self, state: SpoonsState, player: int) -> SpoonsState:
        if not 0 <= state.scores[player] <= len(state.letters):
            raise Illegal("A player holds from 0 to {count} letters.", count=len(state.letters))
        return _check_for_winner(state, player)

    def still_in(self, state: SpoonsState) -> Seats:
        return state.still_in

    def leaders(self, state: SpoonsState) -> Seats:
        return ()

    def lowest_wins(self, options: Options) -> bool:
        return True

    def hands_dealt(self, options: Options, players: int) -> list[int]:
        return [len(SUITS)] * players

    def total_label(self, options: Options) -> Words:
        return say("Letters")

    def show(self, state: SpoonsState) -> Shown:
        return Shown(
            letters=state.letters,
            spoons=len(state.still_in) - 1,
            out=[player for player in state.playing if player not in state.still_in],
            just_out=state.just_out,
        )

    def rulebook(self, options: Options) -> View:
        return {"letters": letters_of(options.word)}

    def feats(self, moments: Sequence[Moment[SpoonsState]]) -> Iterator[Feat]:
        safe: dict[int, int] = {}
        for moment in moments:
            if isinstance(moment.action, Miss):
                for player in moment.earlier.still_in:
                    safe[player] = 0 if player == moment.action.player else safe.get(player, 0) + 1
                    yield Feat("spoon_run", player, safe[player])


def letters_of(word: str) -> list[str]:
    """Accents and vowel signs stay with their letter."""
    letters: list[str] = []
    for char in word:
        if letters and unicodedata.category(char).startswith("M"):
            letters[-1] += char
        else:
            letters.append(char)
    return letters


def _check_for_winner(state: SpoonsState, player: int) -> SpoonsState:
    if player not in state.still_in and player in state.playing:
        state = state.saying("{player} is out", player=who(player)).but(cue="loss")
    if len(state.still_in) == 1:
        return state.won_by(state.still_in, LAST_IN)
    return state


game = Spoons()
