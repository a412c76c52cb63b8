"""Ship, Captain, Crew: roll a 6, a 5 and a 4 in order, and score the other two dice as cargo."""

from collections.abc import Iterator, Sequence
from typing import Annotated, assert_never, get_args

import msgspec
from msgspec import UNSET, UnsetType

from companion.engine.actions import Action, TurnAction
from companion.engine.answers import Odds
from companion.engine.contest import (
    ROLLS_A_TURN,
    WON_ROLL_OFF,
    Contest,
    ContestGame,
    Hold,
    Roll,
    Stand,
    Ties,
    best_contenders,
)
from companion.engine.dice import Dice, expect_dice, read_dice, show_dice, without
from companion.engine.feats import Feat, FeatKind
from companion.engine.fields import Number, Switch
from companion.engine.game import About, Query, View
from companion.engine.open_game import best, no_scores
from companion.engine.options import HouseRules, Rounds
from companion.engine.refusals import Illegal
from companion.engine.state import Ending, Moment, Seats
from companion.engine.words import Words, listed, percent, say, who
from companion.games.ship_captain_crew.odds import Goal, before_roll, best_hold
from companion.games.ship_captain_crew.ship import ALL_DICE, BOARDING, CARGO_DICE, FULL, board

_BEST_CARGO = 12


class Options(HouseRules, frozen=True):
    keep_one_cargo: Annotated[bool, Switch(say("One cargo die may be held"))] = False
    rounds: Rounds = 1
    ties: Ties = "roll-off"


class Score(TurnAction, frozen=True, tag="score"):
    label = say("The cargo")
    cargo: Annotated[int, Number(say("Cargo, or 0 if sunk"), 0, 1000)]

    @property
    def sums_up_the_turn(self) -> bool:
        return True


class ShipState(Contest, frozen=True, kw_only=True):
    options: Options
    scores: dict[int, int] = {}
    results: dict[int, int] = {}
    aboard: int = 0
    cargo: Dice = ()
    held: Dice = ()

    @property
    def dice_left(self) -> int:
        return ALL_DICE - self.aboard - len(self.held)

    @property
    def to_beat(self) -> int | None:
        """The cargo that would only tie the lead, on the turn that decides."""
        if not self.turn or not self.results:
            return None
        if self.roll_offs:
            return max(self.results.values())
        if self.round != self.options.rounds:
            return None
        lead = max(self.scores[rival] for rival in self.playing if rival != self.turn)
        return behind if (behind := lead - self.scores[self.turn]) >= 0 else None


class Promised(msgspec.Struct, frozen=True):
    dice_left: int
    rolls_left: int
    contenders: Seats


class Shown(Promised, frozen=True):
    round: int
    roll_off: bool
    aboard: int
    cargo: Dice
    held: Dice
    results: dict[int, int]
    to_beat: int | None


class CargoAdvice(Odds, frozen=True):
    score_chance: float
    mean: float
    win_chance: float | UnsetType = UNSET
    hold: Dice | UnsetType = UNSET


Move = Score | Roll | Stand | Hold
MOST_CARGO = Ending("most-cargo", say("The most cargo"))


class ShipCaptainCrew(ContestGame[Options, ShipState, Move]):
    about = About(
        "ship-captain-crew",
        say("Ship, Captain, Crew"),
        pitch=say("any crowd"),
        kit="dice",
        needs=say("five dice"),
        fewest=2,
        aliases=("6-5-4", say("Ship of Fools")),
        minutes=5,
        goal=say("Roll a 6, a 5 and a 4, and carry the most cargo."),
    )
    rules = Options
    adds_up = True
    feat_kinds = {"best_cargo": FeatKind(say("Best cargo"), str)}
    plays = get_args(Move)
    endings = (*ContestGame.endings, MOST_CARGO)
    odds_questions = {
        "aboard": say("Aboard (0 to 3)"),
        "rolls": say("Rolls left"),
        "cargo": say("Cargo dice, if any"),
        "against": say("Score to beat"),
    }

    def start(self, options: Options, seats: Seats, first: int) -> ShipState:
        return ShipState(
            options=options, seats=seats, turn=first, scores=no_scores(seats), contenders=seats
        )

    def play(self, state: ShipState, action: Move) -> ShipState:
        match action:
            case Roll():
                return self._roll(state, action.dice)
            case Hold():
                return _hold(state, action.dice)
            case Score():
                if action.cargo and not CARGO_DICE <= action.cargo <= _BEST_CARGO:
                    raise Illegal(
                        "Two dice make 2 to 12, not {cargo}. Enter 0 if sunk.", cargo=action.cargo
                    )
                return self._score(state, action.cargo)
            case Stand():
                if not state.cargo:
                    raise Illegal(
                        "There is no cargo to stand on until ship, captain and crew are aboard."
                    )
                return self._score(state, sum(state.cargo))
        assert_never(action)

    def _roll(self, state: ShipState, dice: Dice) -> ShipState:
        expect_dice(dice, state.dice_left)
        aboard, rest = board(state.aboard, dice)
        boarded = listed(list(BOARDING.values())[state.aboard : aboard])
        state = state.but(
            aboard=aboard,
            cargo=state.held + rest if aboard == FULL else (),
            rolls_left=state.rolls_left - 1,
            cue="good" if boarded else "",
        )
        told = (
            say("{player} rolled {dice}: {boarded}") if boarded else say("{player} rolled {dice}")
        )
        state = state.saying(told, player=who(state.player), dice=show_dice(dice), boarded=boarded)
        return state if state.rolls_left else self._score(state, sum(state.cargo))

    def _score(self, state: ShipState, cargo: int) -> ShipState:
        told = say("{player} scored {cargo}") if cargo else say("{player} sank")
        state = state.saying(told, player=who(state.player), cargo=cargo)
        if not state.roll_offs:
            state = state.scoring(state.player, cargo)
        return self.finish_turn(state, cargo, str(cargo), cargo)

    def close_round(self, state: ShipState) -> ShipState:
        if state.roll_offs:
            tied = best_contenders(state, state.results)
        elif state.round == state.options.rounds:
            tied = best(state.scores, state.playing)
        else:
            return self.next_round(state)
        if len(tied) > 1 and state.options.ties == "roll-off":
            return self.roll_off(state, tied)
        ending = WON_ROLL_OFF if state.roll_offs else MOST_CARGO
        return self.clear_dice(state).won_by(tied, ending)

    def after_adjusting(self, state: ShipState, player: int) -> ShipState:
        """A roll-off rests on a tie, which the adjustment may have made or broken."""
        tied = best(state.scores, state.playing)
        if not state.roll_offs or (set(state.contenders) <= set(tied) and player not in tied):
            return state
        return self.close_round(state.but(roll_offs=0))

    def leaders(self, state: ShipState) -> Seats:
        return state.contenders if state.roll_offs else super().leaders(state)

    def clear_dice(self, state: ShipState) -> ShipState:
        return state.but(aboard=0, cargo=(), held=())

    def as_corrected(self, moment: Moment[ShipState]) -> Action | None:
        cargo = next((mark.points for mark in moment.state.marks), None)
        return moment.action if cargo is None else Score(cargo)

    def total_label(self, options: Options) -> Words:
        return say("Score")  # which a roll-off does not add to

    def show(self, state: ShipState) -> Shown:
        return Shown(
            contenders=state.contenders,
            round=state.round,
            roll_off=state.roll_offs > 0,
            rolls_left=state.rolls_left,
            aboard=state.aboard,
            cargo=state.cargo,
            held=state.held,
            dice_left=state.dice_left,
            results=state.results,
            to_beat=state.to_beat,
        )

    def hint(self, state: ShipState, draft: Query) -> Words:
        goal = Goal(state.options.keep_one_cargo, state.to_beat)
        return _advise(goal, state.aboard, state.rolls_left, state.cargo).summary

    def odds(self, options: Options, query: Query) -> CargoAdvice:
        cargo = read_dice(query.get("cargo", ""))
        if len(cargo) not in (0, CARGO_DICE):
            raise Illegal("The cargo is two dice, not {count}.", count=len(cargo))
        aboard = FULL if cargo else Number(say("Aboard"), 0, FULL).read(query.get("aboard", 0))
        rolls = Number(say("Rolls left"), 0, ROLLS_A_TURN).read(query.get("rolls", ROLLS_A_TURN))
        if aboard == FULL and not rolls and not cargo:
            raise Illegal("With everyone aboard and no rolls left, give the cargo.")
        beat = query.get("against") and Number(say("To beat"), 0, _BEST_CARGO).read(
            query["against"]
        )
        goal = Goal(options.keep_one_cargo, beat if isinstance(beat, int) else None)
        return _advise(goal, aboard, rolls, cargo)

    def rulebook(self, options: Options) -> View:
        example, aboard = [], 0
        for roll in ((6, 4, 3, 3, 1), (5, 4, 2, 1), (6, 3)):
            aboard, rest = board(aboard, roll)
            cargo = sum(rest) if aboard == FULL else 0
            example.append(
                {"roll": roll, "aboard": list(BOARDING.values())[:aboard], "cargo": cargo}
            )
        return {"boarding": BOARDING, "example": example}

    def feats(self, moments: Sequence[Moment[ShipState]]) -> Iterator[Feat]:
        for moment in moments:
            for mark in moment.state.marks:
                if mark.points:
                    yield Feat("best_cargo", mark.player, mark.points)


def _hold(state: ShipState, dice: Dice) -> ShipState:
    if not state.options.keep_one_cargo:
        raise Illegal("Both cargo dice are rolled together, unless a house rule lets you hold one.")
    if not state.cargo:
        raise Illegal("There is no cargo to hold yet.")
    if len(dice) > 1:
        raise Illegal("Hold one cargo die. To keep both, stand.")
    without(state.cargo, dice)
    told = say("{player} held the {die}") if dice else say("{player} picked up both dice")
    return state.but(held=dice).saying(told, player=who(state.player), die=show_dice(dice))


def _advise(goal: Goal, aboard: int, rolls: int, cargo: Dice) -> CargoAdvice:
    def worth(aim: Goal) -> float:
        exact = best_hold(aim, cargo, rolls)[1] if cargo else before_roll(aim, aboard, rolls)
        return round(exact, 12)  # or a sure thing can come to a hair over 1

    for_mean = goal._replace(beat=None)
    score_chance, mean = worth(goal._replace(beat=0)), worth(for_mean)
    win_chance = UNSET if goal.beat is None else worth(goal)
    if win_chance is UNSET:
        odds = say(
            "{chance} to score, {mean:.1f} on average.", chance=percent(score_chance), mean=mean
        )
    else:
        odds = say("{chance} to beat {beat}.", chance=percent(win_chance), beat=goal.beat)
    if not cargo:
        return CargoAdvice(score_chance, mean, win_chance, summary=odds)
    # With the lead out of reach, play for the cargo.
    hold = best_hold(goal if worth(goal) else for_mean, cargo, rolls)[0]
    moves = (say("Roll both again."), say("Hold the {cargo}.", cargo=max(cargo)), say("Stand."))
    move = moves[len(hold)]
    return CargoAdvice(
        score_chance, mean, win_chance, hold, summary=say("{move} {odds}", move=move, odds=odds)
    )
