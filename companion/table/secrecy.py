"""What any game with secrets asks of seats and hosting, so that no secret changes hands."""

from typing import NamedTuple

from companion.engine.actions import Action
from companion.engine.game import AnyGame, Viewer
from companion.engine.options import HouseRules
from companion.engine.refusals import Conflict, Illegal
from companion.engine.secret_game import (
    HostChanged,
    RoleOffer,
    SeatMoved,
    SecretGame,
    SecretState,
    Vouch,
)
from companion.table import log, passes
from companion.table.model import Outside, Table, require_host


class _Secrets(NamedTuple):
    game: SecretGame[HouseRules, SecretState, Action]
    state: SecretState

    @property
    def host_plays(self) -> bool:
        """If not, the host facilitates, and is taken to know every secret."""
        return self.game.host_plays(self.state.options)

    def are_known_to(self, player: int | None) -> bool:
        """Someone who was dealt out counts too: they saw a deal, and may be dealt in again."""
        return player in self.state.seats or player in self.state.left


def _secrets(table: Table) -> _Secrets | None:
    match = table.in_play
    if match and isinstance(match.game, SecretGame) and isinstance(match.state, SecretState):
        return _Secrets(match.game, match.state)
    return None


def has_secrets(game: AnyGame) -> bool:
    return isinstance(game, SecretGame)


def holds_secret(table: Table, player: int | None) -> bool:
    return bool((secrets := _secrets(table)) and secrets.are_known_to(player))


def awaits_a_phone(table: Table, player: int) -> bool:
    """Such a seat can be taken as in a lobby."""
    secrets = _secrets(table)
    return bool(secrets and player in table.phoneless and secrets.state.awaits_a_phone(player))


def host_is_away(table: Table) -> bool:
    return bool((secrets := _secrets(table)) and secrets.state.host_is_away)


def is_dealing(table: Table) -> bool:
    return bool((secrets := _secrets(table)) and secrets.state.is_dealing)


def must_stay(table: Table, player: int) -> bool:
    return bool((secrets := _secrets(table)) and player in secrets.state.needed)


def may_vouch(table: Table, witness: Viewer, player: int) -> bool:
    secrets = _secrets(table)
    return bool(secrets and secrets.host_plays and log.allows(table, witness, Vouch(player)))


def is_vouched_for(table: Table, player: int) -> bool:
    secrets = _secrets(table)
    return bool(secrets and secrets.state.is_vouched_for(player, table.host_seat))


def needs_vouching(table: Table, player: int) -> bool:
    secrets = _secrets(table)
    is_guarded = secrets and secrets.host_plays and player in secrets.state.seats
    return bool(is_guarded and not is_vouched_for(table, player))


def require_vouch(table: Table, player: int) -> None:
    """A host who plays could otherwise move a seat to a spare phone, and read its secret."""
    if needs_vouching(table, player):
        raise Conflict(
            "The host is playing too, so another player must first vouch for "
            f"{table.name_of(player)}. They can do it under People and settings in their Menu."
        )


def require_may_claim(table: Table, player: int) -> None:
    secrets = _secrets(table)
    if secrets and secrets.are_known_to(player) and not awaits_a_phone(table, player):
        name, game = table.name_of(player), secrets.game.about.name
        raise Conflict(
            f"{name} is playing {game}. If that is you, ask for the seat, or for a pass."
        )


def require_may_free(table: Table, player: int) -> None:
    if (secrets := _secrets(table)) and secrets.are_known_to(player):
        game = secrets.game.about.name
        raise Conflict(f"In {game} a seat only moves with a pass, so that nobody else can take it.")


def require_may_move(table: Table, phone: Viewer, player: int) -> None:
    if not (secrets := _secrets(table)):
        return
    if secrets.are_known_to(phone.player) or (phone.host and secrets.are_known_to(player)):
        game = secrets.game.about.name
        raise Conflict(f"In {game}, a phone that plays or hosts cannot take another seat.")


def announce_moved_seat(table: Table, player: int, outside: Outside) -> Table:
    return log.append(table, Viewer(player), SeatMoved(player), outside)


def announce_new_host(table: Table, player: int, outside: Outside) -> Table:
    if not (secrets := _secrets(table)):
        return table
    if secrets.state.host_is_away:
        raise Conflict("Take the passed phone back before you hand over hosting.")
    if secrets.host_plays:
        # Hosting from a spare phone, a player could vouch for any seat by themselves.
        if player not in secrets.state.seats:
            raise Conflict("During this match, only one of its players can become the host.")
    elif player in secrets.state.seats:
        raise Conflict(f"The host sees every role, and {table.name_of(player)} is playing.")
    elif secrets.state.is_dealing:  # or the old facilitator could be dealt in, knowing the roles
        raise Conflict("Hand over hosting once the deal is over.")
    return log.append(table, Viewer(player), HostChanged(player), outside)


def guard_new_match(table: Table, outside: Outside) -> Table:
    """A pass kept from earlier would open a secret with nobody vouching."""
    return passes.voided(table, outside.now) if _secrets(table) else table


def cover_if_passed_round(table: Table, host: Viewer, outside: Outside) -> Table:
    """Only for a match started on the phone itself: a script has no glass to cover."""
    secrets, given = _secrets(table), log.circumstances(table, host, outside)
    cover = secrets.game.covering(secrets.state, given) if secrets else None
    return log.append(table, host, cover, outside) if cover else table


def deal_in(table: Table, sender: Viewer, player: int, role: object, outside: Outside) -> Table:
    """Bring a player into the deal if they are not in it, and give them a role if they need one."""
    require_host(sender)
    name, secrets = table.person(player).name, _secrets(table)
    if not secrets or not secrets.state.is_dealing:
        raise Illegal("Roles are given out during the deal.")
    if player == sender.player and not secrets.host_plays:
        raise Illegal("The facilitator has no role.")
    game, state = secrets
    if player in state.left and player in state.seats:
        raise Illegal(f"{name} has left this match, and can play the next.")
    given = log.circumstances(table, sender, outside)
    if player not in state.seats:
        game.settle(given.asked, len(state.playing) + 1)
        table = passes.voided(table, outside.now, player)
    with log.naming_players(table):
        entries = game.deal_in(state, player, role, given)
    for entry in entries:
        table = log.append(table, sender, entry, outside)
    return table


def role_offer(table: Table, host: Viewer, player: int | None) -> RoleOffer | None:
    """`player` is None for someone who is new to the table."""
    if not (secrets := _secrets(table)) or not secrets.state.is_dealing:
        return None
    return secrets.game.role_offer(secrets.state, player, log.circumstances(table, host, log.TRIAL))
