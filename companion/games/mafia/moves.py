"""What each Mafia entry does, once the gate has let it in."""

from msgspec.structs import replace

from companion.engine.refusals import Illegal, Malformed
from companion.engine.words import Words, all_of, listed, say, who
from companion.games.mafia.actions import (
    Assign,
    Choose,
    CloseSeats,
    CodeShown,
    Depart,
    Eliminate,
    Finish,
    FreshDeal,
    Latecomer,
    MoveOn,
    Ready,
    ShowOfHands,
    Spare,
    Strike,
    Tie,
    Vote,
)
from companion.games.mafia.night import forbidden_picks
from companion.games.mafia.phases import (
    ENDED_EARLY,
    NAMED,
    check_for_winner,
    close_if_all_answered,
    count_votes,
    finish,
    nightfall,
    rest_on_verdict,
    run_off,
    vote_out,
)
from companion.games.mafia.state import Phase, Power, Town


def deal(town: Town, roles: dict[int, str]) -> Town:
    said = (
        say("The roles were dealt afresh")
        if town.deals or town.roles
        else say("The roles were dealt")
    )
    town = town.with_a_new_round_of_the_phone().saying(
        said if roles else "The roles were taken back"
    )
    return town.but(
        roles=roles,
        deals=town.deals + 1,
        redealt=frozenset(roles) & frozenset(town.roles),
        serial=town.serial + 1,
        seen=frozenset(),
        impatient=frozenset(),
    )


def seat_latecomer(town: Town, latecomer: Latecomer) -> Town:
    _require_phase(town, "deal", say("A latecomer can only be dealt in before play starts."))
    if latecomer.player in town.seats:
        raise Illegal("{player} is already in this match.", player=who(latecomer.player))
    seats = (*(town.playing if latecomer.roles else town.seats), latecomer.player)
    town = town.saying("{player} joined in", player=who(latecomer.player)).but(
        seats=seats,
        alive=(*town.alive, latecomer.player),
        vacancies=max(town.vacancies - 1, 0),
        left=town.left - {latecomer.player},
        options=replace(town.options, mafia=latecomer.mafia),
        slip=None,
    )
    return deal(town, latecomer.roles) if latecomer.roles else town


def close_seats(town: Town, entry: CloseSeats) -> Town:
    assert entry.fresh_deal is not None
    options = replace(town.options, mafia=entry.fresh_deal.mafia)
    town = town.saying("Nobody else is coming").but(vacancies=0, options=options, slip=None)
    return deal(town, entry.fresh_deal.roles) if entry.fresh_deal.roles else town


def assign(town: Town, entry: Assign) -> Town:
    if not town.options.one_by_one:
        raise Illegal("The app dealt these roles. Deal by hand to choose them.")
    _require_phase(town, "deal", say("Roles are given out before play starts."))
    player, role = _living(town, entry.player), entry.role or ""
    is_change = player in town.roles
    if town.misfit:
        raise Illegal(town.misfit)
    # A swap takes two corrections, so one may give a role that someone else still has.
    if role not in (town.mix if is_change else town.roles_left):
        raise Illegal("No {title} role is left to give.", title=town.cast[role].title)
    town = town.but(roles={**town.roles, player: role}, seen=town.seen - {player})
    told = say("{player} was given another role") if is_change else say("{player} was given a role")
    return town.saying(told, player=who(player))


def ready(town: Town, entry: Ready) -> Town:
    if entry.player in town.yet_to_look and entry.player:
        town = town.but(yet_to_look=town.yet_to_look - {entry.player})
        return close_if_all_answered(town.answered_by(entry.player), entry.at)
    _require_phase(town, "deal", say("The deal is over."))
    player = _living(town, entry.player)
    if player not in town.roles:
        raise Illegal("{player} has no role yet.", player=who(player))
    return close_if_all_answered(town.but(seen=town.seen | {player}).answered_by(player), entry.at)


def code_shown(town: Town, entry: CodeShown) -> Town:
    town = ready(town, Ready(entry.player, at=entry.at))
    return town.but(covered=False, lent_to=None) if entry.uncovers else town


def pick(town: Town, entry: Choose) -> Town:
    """Any living target is accepted, since a refusal would show a role."""
    _require_phase(town, "night", say("Picks are made at night."))
    if entry.target is None and not town.may_pick_nobody:
        raise Malformed("Choose a player. Everyone does, so that nobody stands out.")
    player, target = _living(town, entry.player), entry.target and _living(town, entry.target)
    if player in town.final:
        raise Illegal("A pick that was confirmed on a passed phone is final.")
    if (player, target) not in town.picks.items():
        earlier = {other: picked for other, picked in town.picks.items() if other != player}
        town = town.but(picks={**earlier, player: target})
    town = town.but(final=town.final | {player}) if entry.is_final else town
    if entry.is_final and town.answers_at_once:  # everyone looks, so that nobody stands out
        return town.but(yet_to_look=town.yet_to_look | {player})
    return close_if_all_answered(town.answered_by(player), entry.at)


def call(town: Town, entry: Choose) -> Town:
    """The facilitator enters whom a role pointed at."""
    if town.verdict_in:
        town = nightfall(town, entry.at)
    _require_phase(town, "night", say("Picks are made at night."))
    role = town.call_for(entry.role)
    if not role or role not in town.wakings:
        raise Illegal("Say whose pick it is: {wakings}.", wakings=listed(town.wakings, "or"))
    if entry.target and (fault := forbidden_picks(town, role).get(_living(town, entry.target))):
        raise Illegal(fault)
    if entry.target and role in town.spent:
        raise Illegal("The {title} has had their one attack.", title=town.cast[role].title)
    return town.but(calls={**town.calls, role: entry.target}, answer_shown=False)


def use_power(town: Town, entry: Strike | Spare) -> Town:
    """The table is told nothing until dawn."""
    if town.is_dealing:
        raise Illegal("Powers are used once play has started.")
    place = len(town.calls) if town.phase == "night" else None
    power = Power(isinstance(entry, Strike), _living(town, entry.target), place)
    return town.but(powers=(*town.powers, power))


def vote(town: Town, entry: Vote) -> Town:
    _require_open_ballot(town)
    voter, target = _living(town, entry.player), _candidate(town, entry.target)
    if target == voter:
        raise Illegal("Nobody may vote for themselves. Pick someone else, or abstain.")
    if entry.by_facilitator:
        return town.but(entered_votes={**town.entered_votes, voter: target})
    entered = {other: choice for other, choice in town.entered_votes.items() if other != voter}
    town = town.but(own_votes={**town.own_votes, voter: target}, entered_votes=entered)
    return close_if_all_answered(town.answered_by(voter), entry.at)


def eliminate(town: Town, entry: Eliminate | ShowOfHands) -> Town:
    """A facilitator lets the verdict sink in, and calls the night when the table is ready."""
    _require_open_ballot(town)
    target, town = _candidate(town, entry.target), town.but(closed_votes={})
    if isinstance(entry, Eliminate):
        return rest_on_verdict(vote_out(town, target))
    return nightfall(vote_out(town.saying("The host entered a show of hands"), target), entry.at)


def count(town: Town) -> Town:
    _require_open_ballot(town)
    return count_votes(town, rest_on_verdict)


def tie(town: Town, entry: Tie) -> Town:
    _require_open_ballot(town)
    if not town.tie_goes_on:
        raise Illegal("This tie puts nobody out.")
    named = [_living(town, player) for player in entry.players]
    if len(named) < 2:
        raise Illegal("A tie is between two players or more.")
    town = town.saying("The host entered a tie" if town.options.by_app else "The vote was tied")
    return run_off(town.but(closed_votes={}), tuple(p for p in town.alive if p in named))


def end(town: Town, entry: Finish) -> Town:
    for winner in entry.winners:
        town.require_seated(winner)
        if winner in town.left:
            raise Illegal("{winner} left, and so cannot win.", winner=who(winner))
    if entry.winners and town.is_dealing:
        raise Illegal("Nobody can win before play has started.")
    winners = tuple(player for player in town.seats if player in entry.winners)
    town = town.saying("The host ended the match")
    return finish(town, winners, NAMED if winners else ENDED_EARLY)


def move_on(town: Town, entry: MoveOn) -> Town:
    if not town.options.by_app:
        raise Illegal("The facilitator decides when to move on.")
    if not town.has_answered(player := _living(town, entry.player)):
        raise Illegal("Take your own turn before you ask to move on.")
    return close_if_all_answered(town.but(impatient=town.impatient | {player}), entry.at)


def depart(town: Town, entry: Depart) -> Town:
    """Their role stays hidden. At night the win check waits for dawn, or it would tell."""
    player = _living(town, entry.player)
    town = town.without(player).answered_by(player).saying("{player} left", player=who(player))
    if entry.fresh_deal:
        return _deal_out(town, player, entry.fresh_deal)
    town = town.recording(town.told)
    # Whoever voted for them votes again.
    town = town.but(
        left=town.left | {player},
        own_votes={v: target for v, target in town.own_votes.items() if target != player},
        entered_votes={v: target for v, target in town.entered_votes.items() if target != player},
    )
    if town.phase == "day" and (checked := check_for_winner(town)).outcome:
        return checked
    if entry.ends_run_off:
        town = vote_out(town, None)
        return nightfall(town, entry.at) if town.options.by_app else rest_on_verdict(town)
    return close_if_all_answered(town, entry.at)


def _deal_out(town: Town, player: int, fresh: FreshDeal) -> Town:
    if not town.alive and not town.vacancies:
        raise Illegal("Nobody would be left. End the match instead.")
    options = replace(town.options, mafia=fresh.mafia)
    town = town.but(seats=town.alive, left=town.left | {player}, options=options, slip=None)
    return deal(town, fresh.roles) if fresh.roles or town.roles else town


def _living(town: Town, player: int | None) -> int:
    if player is None:
        raise Malformed("Say which player.")
    town.require_seated(player)
    if player not in town.alive:
        raise Illegal("{player} is out of the game.", player=who(player))
    return player


def _candidate(town: Town, target: int | None) -> int | None:
    if target and _living(town, target) not in town.candidates:
        raise Illegal("The run-off is between {candidates}.", candidates=all_of(town.candidates))
    return target


def _require_open_ballot(town: Town) -> None:
    _require_phase(town, "day", say("The town votes by day."))
    if town.verdict_in:
        raise Illegal("Today’s vote is over.")


def _require_phase(town: Town, phase: Phase, otherwise: Words) -> None:
    if town.phase != phase:
        raise Illegal(otherwise)
