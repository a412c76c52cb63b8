"""From the deal to night, day and the end."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from companion.engine.refusals import Illegal
from companion.engine.state import Ending, Seats
from companion.engine.words import Words, all_of, counted, joined, say, who
from companion.games.mafia.night import dawn, reveal
from companion.games.mafia.state import Phase, Town
from companion.games.mafia.timer import Timer

TOWN_WINS = Ending("town", say("No Mafia are left"), say("The town wins"))
MAFIA_WIN = Ending("mafia", say("They are as many as the rest"), say("The Mafia win"))
ENDED_EARLY = Ending("ended-early", say("Ended early"), say("Nobody wins"))
NAMED = Ending("named", say("Named by the facilitator"))


def close_phase(town: Town, now: int) -> Town:
    if town.phase == "day":
        into_the_night = partial(nightfall, now=now)
        return into_the_night(town) if town.verdict_in else count_votes(town, into_the_night)
    if town.phase == "night":
        return _carry_on(dawn(town), "day", now)
    if fault := why_not_begin(town):
        raise Illegal(fault)
    first: Phase = "night" if town.options.first_phase == "night" else "day"
    return _carry_on(town, first, now)


def why_not_begin(town: Town) -> Words:
    if town.misfit:
        return town.misfit
    if town.vacancies:
        return counted(
            town.vacancies,
            "Scan {count} more player first, or say that this is everyone.",
            "Scan {count} more players first, or say that this is everyone.",
        )
    if town.without_role:
        return say("Give a role to {without_role} first.", without_role=all_of(town.without_role))
    if town.surplus:
        return say(
            "One {title} too many. Correct another role first.",
            title=town.cast[town.surplus[0]].title,
        )
    return ""


def close_if_all_answered(town: Town, now: int) -> Town:
    """The app waits for every living player, whatever their role. A facilitator decides alone."""
    everyone = all(map(town.has_answered, town.alive))
    most_are_impatient = 2 * len(town.impatient & set(town.alive)) > len(town.alive)
    if town.options.by_app and (everyone or most_are_impatient):
        return close_phase(town, now)
    return town


def vote_out(town: Town, player: int | None) -> Town:
    if player:
        town = reveal(
            town.without(player).saying("{player} was voted out", player=who(player)), player
        )
    else:
        town = town.saying("Nobody was voted out")
    town = town.recording(town.told)
    ending = town.role_of(player).if_voted_out if player else None
    return finish(town, (player,), ending) if player and ending else town


def run_off(town: Town, tied: Seats) -> Town:
    town = town.saying("There is a run-off between {tied}", tied=all_of(tied))
    return _open(town.recording(town.told), "day").but(run_off=tied)


def rest_on_verdict(town: Town) -> Town:
    checked = check_for_winner(town)
    return (checked if checked.outcome else _open(town, "day")).but(verdict_in=True)


def nightfall(town: Town, now: int) -> Town:
    return _carry_on(town, "night", now)


def check_for_winner(town: Town) -> Town:
    if town.outcome:
        return town
    mafia = len(set(town.mafia) & set(town.alive))
    if not mafia:
        return finish(town, town.on_side("town"), TOWN_WINS)
    if 2 * mafia >= len(town.alive):
        return finish(town, town.mafia, MAFIA_WIN)
    return town


def finish(town: Town, winners: Seats, ending: Ending) -> Town:
    stayed = tuple(player for player in winners if player not in town.left)
    town = town.saying(ending.headline or say("{stayed} won", stayed=all_of(stayed)))
    return _open(town, "over").won_by(stayed, ending)


def count_votes(town: Town, then: Callable[[Town], Town]) -> Town:
    """`then` is what follows a verdict."""
    # In seat order, so that the record does not show who voted first.
    votes = {voter: town.votes[voter] for voter in town.alive if voter in town.votes}
    tally = Counter(target for target in votes.values() if target in town.candidates)
    most = max(tally.values(), default=0)
    tied = tuple(player for player in town.candidates if most and tally[player] == most)
    town = town.but(closed_votes=votes)
    if tally:
        tallies = (say("{player} {count}", player=who(p), count=n) for p, n in tally.most_common())
        counts = joined(tallies, ", ")
        town = town.saying("Votes: {counts}", counts=counts)
    if len(tied) > 1 and town.tie_goes_on:
        return run_off(town, tied)
    return then(vote_out(town, tied[0] if len(tied) == 1 else None))


def _carry_on(town: Town, phase: Phase, now: int) -> Town:
    if (checked := check_for_winner(town)).outcome:
        return checked
    # Night 1 comes before day 1, unless the match opens by day.
    town = _open(town, phase).but(day=town.day + (phase == "night" or not town.day))
    town = town.but(out_of_turn=(), out_of_turn_before=town.out_of_turn)
    if phase == "night":
        return town.but(final=frozenset()).saying("Night {day} falls", day=town.day)
    seconds = town.options.discussion_seconds
    timer = Timer(seconds, now if town.options.by_app else None)  # a facilitator starts it
    town = town.but(closed_votes={}, timer=timer if seconds else None)
    return town.saying("Day {day} begins", day=town.day)


def _open(town: Town, phase: Phase) -> Town:
    return town.with_a_new_round_of_the_phone().but(
        phase=phase,
        serial=town.serial + 1,
        news=town.told,
        run_off=(),
        timer=None,
        asides=(),
        verdict_in=False,
        picks={},
        yet_to_look=frozenset(),
        calls={},
        vouched=frozenset(),
        own_votes={},
        entered_votes={},
        impatient=frozenset(),
        cue="phase",
    )
