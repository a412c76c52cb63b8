"""I Doubt It: play cards face down, say what they are, and take the pile if you are caught."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, assert_never

import msgspec

from companion.engine.actions import Action, Player, Report, Turn, TurnAction, Win
from companion.engine.cards import DECK, RANKS, SUITS, count_cards, plural_rank, rank_in_words
from companion.engine.feats import Feat, FeatKind
from companion.engine.fields import Either, Number, Rank, Seat, Switch
from companion.engine.game import About
from companion.engine.open_game import ALWAYS, OpenGame, require_playing
from companion.engine.options import HouseRules
from companion.engine.refusals import Illegal
from companion.engine.state import Ending, Moment, Seats, State
from companion.engine.words import Words, counted, listed, say, say_as, who

_MOST_DECKS = 8
_MOST_IF_STRICT = 10
_MOST_CARDS = _MOST_DECKS * len(DECK)
_VARIANTS = {
    "strict": say("Strict: say the next rank, with up to four cards"),
    "loose": say("Loose: say the same rank or the next, with any number"),
}


class Options(HouseRules, frozen=True):
    variant: Annotated[str, Either(say("Variant"), _VARIANTS)] = "strict"
    decks: Annotated[
        int, Number(say("Decks"), 1, _MOST_DECKS, sentence=say("Deal a {value}-deck game"))
    ] = 1

    def applies(self, name: str) -> bool:
        return name != "decks" or self.variant == "loose"

    def verify(self) -> None:
        if self.variant == "strict" and self.decks > 1:
            raise Illegal("The strict game uses one deck. Choose the loose variant for more.")


class Play(TurnAction, frozen=True, tag="play"):
    label = say("Cards played")
    count: Annotated[int, Number(say("How many"), 0, _MOST_CARDS)]
    rank: Annotated[str | None, Rank(say("Rank announced"))] = None


class Doubt(Action, frozen=True, tag="doubt"):
    label = say("A doubt")
    player: Annotated[int, Seat(say("Who doubted"))]
    lied: Annotated[bool, Switch(say("It was a lie"))]


class Accept(Action, frozen=True, tag="accept"):
    label = say("Nobody doubts")


class Count(Action, frozen=True, tag="count"):
    label = say("Correct a hand’s count")
    player: Player
    cards: Annotated[int, Number(say("Cards in hand"), 0, _MOST_CARDS)]


class DoubtState(State, frozen=True, kw_only=True):
    """`scores` are the cards in each hand."""

    options: Options
    scores: dict[int, int] = {}
    pile: int = 0
    ranks: tuple[str, ...] = ("A",)
    opening: bool = True
    doubtable: Play | None = None

    @property
    def emptied(self) -> int | None:
        """Who has played their last card, and waits to hear if anyone doubts it."""
        player = self.doubtable.player if self.doubtable else None
        return player if player and not self.scores[player] else None

    @property
    def most_cards(self) -> int:
        hand = self.scores[self.player]
        if self.options.variant == "loose":
            return hand
        return min(hand, 1 if self.opening else len(SUITS))


class Promised(msgspec.Struct, frozen=True):
    ranks: tuple[str, ...]
    pile: int


class Claim(msgspec.Struct, frozen=True):
    player: int | None
    claim: Words


class Shown(Promised, frozen=True):
    rank_names: dict[str, Words]
    opening: bool
    most_cards: int
    doubtable: Claim | None
    emptied: int | None
    uncounted: int  # not 0 only while a corrected count waits for its counterpart


Move = Play | Doubt | Accept | Win | Count
NO_CARDS = Ending("no-cards", say("The first with no cards"))


class IDoubtIt(OpenGame[Options, DoubtState, Move]):
    about = About(
        "i-doubt-it",
        say("I Doubt It"),
        pitch=say("bluffers"),
        kit="cards",
        needs=say("the deck"),
        fewest=2,
        aliases=(say("Cheat"), "BS"),
        minutes=20,
        goal=say("Get rid of your cards, by bluffing if you must."),
    )
    rules = Options
    feat_kinds = {
        "biggest_pile": FeatKind(say("Biggest pile taken"), count_cards, least=5),
        "lies_caught": FeatKind(
            say("Most lies caught"),
            lambda count: counted(count, "{count:,} lie", "{count:,} lies"),
            least=2,
        ),
    }
    starter = ""
    plays = (Play, Doubt, Accept, Win)
    endings = (*OpenGame.endings, NO_CARDS)
    table_actions = (Count, Turn, *ALWAYS)

    def most_seats(self, options: Options) -> int | None:
        return _MOST_IF_STRICT if options.variant == "strict" else None

    def settle(self, options: Options, players: int) -> Options:
        if options.variant == "strict" and players > _MOST_IF_STRICT:
            raise Illegal(
                "The strict game takes 10 players at most, not {players}. Play loose.",
                players=players,
            )
        if options.variant == "loose" and players < 3:
            raise Illegal(
                "The loose game needs at least 3 players, and has {players}.", players=players
            )
        return super().settle(options, players)

    def hands_dealt(self, options: Options, players: int) -> list[int]:
        each, extra = divmod(options.decks * len(DECK), players)
        return [each + (seat < extra) for seat in range(players)]

    def start(self, options: Options, seats: Seats, first: int) -> DoubtState:
        hands = dict(zip(seats, self.hands_dealt(options, len(seats)), strict=True))
        return DoubtState(options=options, seats=seats, turn=first, scores=hands)

    def play(self, state: DoubtState, action: Move) -> DoubtState:
        match action:
            case Play():
                return _play(state, action)
            case Doubt(player, lied):
                return _doubt(state, player, lied)
            case Count(player, cards):
                return _recount(state, player, cards)
            case Win(player):
                require_playing(state, player)
                shed = state.scores[player]
                state = state.scoring(player, -shed).but(pile=state.pile + shed, doubtable=None)
                return _win(
                    state.saying("{player} played their last card", player=who(player)), player
                )
            case Accept():
                if not state.doubtable:
                    raise Illegal("There is no play waiting for a doubt.")
                accepted = state.but(doubtable=None).saying("Nobody doubted")
                return _win(accepted, state.emptied) if state.emptied else accepted
        assert_never(action)

    def after_leaving(self, state: DoubtState, player: int) -> DoubtState:
        if state.doubtable and state.doubtable.player == player:
            state = state.but(doubtable=None)
        return super().after_leaving(state, player)

    def leaders(self, state: DoubtState) -> Seats:
        return ()

    def is_scored(self, moments: Sequence[Moment[DoubtState]]) -> bool:
        """Unless plays were entered, the counts are still those of the deal."""
        return any(isinstance(moment.action, Play | Count | Report) for moment in moments)

    def lowest_wins(self, options: Options) -> bool:
        return True

    def total_label(self, options: Options) -> Words:
        return say("Cards left")

    def show(self, state: DoubtState) -> Shown:
        play = state.doubtable
        return Shown(
            ranks=state.ranks,
            rank_names={name: plural_rank(name) for name in state.ranks},
            pile=state.pile,
            opening=state.opening,
            most_cards=state.most_cards if state.turn and not state.emptied else 0,
            doubtable=Claim(play.player, _claim(play)) if play else None,
            emptied=state.emptied,
            uncounted=state.options.decks * len(DECK) - state.pile - sum(state.scores.values()),
        )

    def feats(self, moments: Sequence[Moment[DoubtState]]) -> Iterator[Feat]:
        caught: Counter[int] = Counter()
        for moment in moments:
            if isinstance(doubt := moment.action, Doubt):
                taker, pile = moment.state.marks[0].player, moment.earlier.pile
                yield Feat("biggest_pile", taker, pile)
                caught[doubt.player] += doubt.lied
                lies = caught[doubt.player]
                yield Feat("lies_caught", doubt.player, lies)


def _play(state: DoubtState, play: Play) -> DoubtState:
    player, count, ranks = state.player, play.count, state.ranks
    if state.emptied:
        raise Illegal(
            "{emptied} has no cards left. Doubt that play, or let it go.",
            emptied=who(state.emptied),
        )
    if play.rank not in ranks and (play.rank or len(ranks) > 1):
        choices = say("any rank") if ranks == RANKS else listed(map(plural_rank, ranks), "or")
        raise Illegal(
            "Say which rank: {player} must announce {choices}.", player=who(player), choices=choices
        )
    if count > state.scores[player]:
        raise Illegal(
            "{player} has only {cards}.",
            player=who(player),
            cards=count_cards(state.scores[player]),
        )
    if not 1 <= count <= state.most_cards:
        if count and state.opening:
            raise Illegal("The first play is one card, the A♠.")
        raise Illegal(
            "This play is from 1 to {cards}, not {count}.",
            cards=count_cards(state.most_cards),
            count=count,
        )
    rank = play.rank or ranks[0]
    following = RANKS[(RANKS.index(rank) + 1) % len(RANKS)]
    play = Play(count, rank, player=player)
    state = state.scoring(player, -count).saying(
        "{player} played {claim}", player=who(player), claim=_claim(play)
    )
    return state.but(
        pile=state.pile + count,
        ranks=(following,) if state.options.variant == "strict" else (rank, following),
        opening=False,
        doubtable=play,
        turn=state.next_seat(player),
    )


def _doubt(state: DoubtState, doubter: int, lied: bool) -> DoubtState:
    require_playing(state, doubter)
    if not state.doubtable or not (player := state.doubtable.player):
        raise Illegal("Only the play just made can be doubted.")
    if doubter == player:
        raise Illegal("{player} cannot doubt their own play.", player=who(player))
    taker, pile = player if lied else doubter, state.pile
    told = (
        say("{doubter} doubted, and it was a lie")
        if lied
        else say("{doubter} doubted, and it was true")
    )
    state = state.saying(told, doubter=who(doubter))
    state = state.saying("{taker} took {cards}", taker=who(taker), cards=count_cards(pile))
    state = state.scoring(taker, pile).marking(taker, say("took {pile}", pile=pile))
    state = state.but(
        pile=0,
        doubtable=None,
        round=state.round + 1,
        turn=state.next_seat(player),
        ranks=state.ranks if state.options.variant == "strict" else RANKS,
        cue="loss",
    )
    return state if state.scores[player] else _win(state, player)


def _recount(state: DoubtState, player: int, cards: int) -> DoubtState:
    require_playing(state, player)
    if cards > (total := state.options.decks * len(DECK)):
        raise Illegal("There are only {total} cards in the game.", total=total)
    state = state.but(scores={**state.scores, player: cards})
    if not cards and state.emptied != player:
        raise Illegal("With no cards, {player} has won. Enter the win instead.", player=who(player))
    return state.saying(
        "{player} counted {cards} in hand", player=who(player), cards=count_cards(cards)
    )


def _claim(play: Play) -> Words:
    rank = (rank_in_words if play.count == 1 else plural_rank)(play.rank or "")
    claims = {
        1: say("one {rank}"),
        2: say("two {faces}"),
        3: say("three {faces}"),
        4: say("four {faces}"),
    }
    return say(
        claims.get(play.count, say_as("claim", "{count} × {faces}")),
        count=play.count,
        rank=rank,
        faces=rank,
    )


def _win(state: DoubtState, player: int) -> DoubtState:
    return state.won_by((player,), NO_CARDS)


game = IDoubtIt()
