"""From the deal to night, day and the end."""

from collections import Counter

from companion.engine.refusals import Illegal
from companion.engine.state import Ending, Seats
from companion.engine.words import all_of, who
from companion.games.mafia.night import dawn, reveal
from companion.games.mafia.options import FEWEST
from companion.games.mafia.roles import ROLES
from companion.games.mafia.state import Phase, Town

TOWN_WINS = Ending("town", "No Mafia are left", "The town wins")
MAFIA_WIN = Ending("mafia", "They are as many as the rest", "The Mafia win")
ENDED_EARLY = Ending("ended-early", "Ended early", "Nobody wins")

_TOO_FEW = f"Mafia needs {FEWEST} players. Deal someone in, or end the match."


def close_phase(town: Town, now: int) -> Town:
    if town.phase == "day":
        return nightfall(town, now) if town.verdict_in else _count_votes(town, now)
    if town.phase == "night":
        return _carry_on(dawn(town), "day", now)
    if fault := why_not_begin(town):
        raise Illegal(fault)
    first: Phase = "night" if town.options.first_phase == "night" else "day"
    return _carry_on(town, first, now)


def why_not_begin(town: Town) -> str:
    if town.too_few:
        return _TOO_FEW
    if town.without_role:
        return f"Give a role to {all_of(town.without_role)} first."
    if town.surplus:
        return f"One {ROLES[town.surplus[0]].title} too many. Correct another role first."
    return ""


def require_enough(town: Town) -> None:
    if town.too_few:
        raise Illegal(_TOO_FEW)


def close_if_all_answered(town: Town, now: int) -> Town:
    """The app waits for every living player, whatever their role. A facilitator decides alone."""
    everyone = all(map(town.has_answered, town.alive))
    most_are_impatient = 2 * len(town.impatient & set(town.alive)) > len(town.alive)
    if town.options.by_app and (everyone or most_are_impatient):
        return close_phase(town, now)
    return town


def vote_out(town: Town, player: int | None) -> Town:
    if player:
        town = reveal(town.without(player).saying(f"{who(player)} was voted out"), player)
    else:
        town = town.saying("Nobody was voted out")
    return town.recording(f"Day {town.day}", f"{town.said}.")


def rest_on_verdict(town: Town) -> Town:
    checked = check_for_winner(town)
    return (checked if checked.outcome else _open(town, "day")).but(verdict_in=True)


def nightfall(town: Town, now: int) -> Town:
    return _carry_on(town, "night", now)


def check_for_winner(town: Town) -> Town:
    mafia = len(set(town.mafia) & set(town.alive))
    if not mafia:
        return finish(town, town.on_side("town"), TOWN_WINS)
    if 2 * mafia >= len(town.alive):
        return finish(town, town.mafia, MAFIA_WIN)
    return town


def finish(town: Town, winners: Seats, ending: Ending) -> Town:
    stayed = tuple(player for player in winners if player not in town.left)
    return _open(town.saying(ending.headline), "over").won_by(stayed, ending)


def _count_votes(town: Town, now: int) -> Town:
    # In seat order, so that the record does not show who voted first.
    votes = {voter: town.votes[voter] for voter in town.alive if voter in town.votes}
    tally = Counter(target for target in votes.values() if target in town.candidates)
    most = max(tally.values(), default=0)
    tied = tuple(player for player in town.candidates if most and tally[player] == most)
    town = town.but(closed_votes=votes)
    if tally:
        counts = ", ".join(f"{who(player)} {count}" for player, count in tally.most_common())
        town = town.saying(f"Votes: {counts}")
    if len(tied) > 1 and not town.run_off and town.options.tie == "run-off":
        town = town.saying(f"There is a run-off between {all_of(tied)}")
        return _open(town.recording(f"Day {town.day}", f"{town.said}."), "day").but(run_off=tied)
    return nightfall(vote_out(town, tied[0] if len(tied) == 1 else None), now)


def _carry_on(town: Town, phase: Phase, now: int) -> Town:
    if (checked := check_for_winner(town)).outcome:
        return checked
    # Night 1 comes before day 1, unless the match opens by day.
    town = _open(town, phase).but(day=town.day + (phase == "night" or not town.day))
    town = town.but(out_of_turn=(), out_of_turn_before=town.out_of_turn)
    if phase == "night":
        return town.saying(f"Night {town.day} falls")
    seconds = town.options.discussion_seconds
    town = town.but(closed_votes={}, deadline=now + seconds if seconds else None)
    return town.saying(f"Day {town.day} begins")


def _open(town: Town, phase: Phase) -> Town:
    return town.with_a_new_round_of_the_phone().but(
        phase=phase,
        serial=town.serial + 1,
        news=town.said and f"{town.said}.",
        run_off=(),
        deadline=None,
        asides=(),
        verdict_in=False,
        picks={},
        calls={},
        own_votes={},
        entered_votes={},
        impatient=frozenset(),
        cue="phase",
    )
