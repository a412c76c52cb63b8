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
from companion.match.model import Match
from companion.table import log
from companion.table.model import Outside, Table, require_host


class _Secrets(NamedTuple):
    game: SecretGame[HouseRules, SecretState, Action]
    state: SecretState
    match: Match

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
        return _Secrets(match.game, match.state, match)
    return None


def has_secrets(game: AnyGame) -> bool:
    return isinstance(game, SecretGame)


def holds_secret(table: Table, player: int | None) -> bool:
    return bool((secrets := _secrets(table)) and secrets.are_known_to(player))


def is_guarded(table: Table, player: int) -> bool:
    """Whether a seat has a secret. One that still needs a phone to get it can be taken freely."""
    secrets = _secrets(table)
    awaits_a_phone = secrets and player in table.phoneless and secrets.state.awaits_a_phone(player)
    return holds_secret(table, player) and not awaits_a_phone


def host_is_away(table: Table) -> bool:
    return bool((secrets := _secrets(table)) and secrets.state.host_is_away)


def is_dealing(table: Table) -> bool:
    return bool((secrets := _secrets(table)) and secrets.state.is_dealing)


def must_stay(table: Table, player: int) -> bool:
    return bool((secrets := _secrets(table)) and player in secrets.state.needed)


def may_vouch(table: Table, witness: Viewer, player: int) -> bool:
    secrets = _secrets(table)
    return bool(
        secrets and secrets.host_plays and log.allows(table, secrets.match, witness, Vouch(player))
    )


def is_vouched_for(table: Table, player: int) -> bool:
    secrets = _secrets(table)
    return bool(secrets and secrets.state.is_vouched_for(player, table.host_seat))


def needs_vouching(table: Table, player: int) -> bool:
    """A host who plays could otherwise move a seat to a spare phone, and read its secret."""
    secrets = _secrets(table)
    is_rival = secrets and secrets.host_plays and player in secrets.state.seats
    return bool(is_rival and not is_vouched_for(table, player))


def require_may_claim(table: Table, player: int) -> None:
    secrets = _secrets(table)
    if secrets and is_guarded(table, player):
        name, game = table.name_of(player), secrets.game.about.name
        raise Conflict(
            "{name} is playing {game}. If that is you, ask for the seat, or for a pass.",
            name=name,
            game=game,
        )


def require_may_free(table: Table, player: int) -> None:
    if (secrets := _secrets(table)) and secrets.are_known_to(player):
        game = secrets.game.about.name
        raise Conflict(
            "In {game} a seat only moves with a pass, so that nobody else can take it.", game=game
        )


def require_may_move(table: Table, phone: Viewer, player: int) -> None:
    if not (secrets := _secrets(table)):
        return
    if secrets.are_known_to(phone.player) or (phone.host and secrets.are_known_to(player)):
        game = secrets.game.about.name
        raise Conflict(
            "In {game}, a phone that plays or hosts cannot take another seat.", game=game
        )


def announce_moved_seat(table: Table, player: int, outside: Outside) -> Table:
    return log.append(table, table.agenda.current, Viewer(player), SeatMoved(player), outside)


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
        raise Conflict(
            "The host sees every role, and {name} is playing.", name=table.name_of(player)
        )
    elif secrets.state.is_dealing:  # or the old facilitator could be dealt in, knowing the roles
        raise Conflict("Hand over hosting once the deal is over.")
    return log.append(table, table.agenda.current, Viewer(player), HostChanged(player), outside)


def guard_new_match(table: Table) -> Table:
    """Revoke passes kept from earlier, which would open a secret with nobody vouching."""
    return table.without_passes() if _secrets(table) else table


def cover_if_passed_round(table: Table, host: Viewer, outside: Outside) -> Table:
    """Cover the host's phone, if it must be handed on as the match starts. A script has none."""
    if not (secrets := _secrets(table)):
        return table
    given = log.circumstances(table, secrets.match, host, outside)
    cover = secrets.game.covering(secrets.state, given)
    return log.append(table, table.agenda.current, host, cover, outside) if cover else table


def deal_in(table: Table, sender: Viewer, player: int, role: object, outside: Outside) -> Table:
    """Bring a player into the deal if they are not in it, and give them a role if they need one."""
    require_host(sender)
    name, secrets = table.person(player).name, _secrets(table)
    if not secrets or not secrets.state.is_dealing:
        raise Illegal("Roles are given out during the deal.")
    if player == sender.player and not secrets.host_plays:
        raise Illegal("The facilitator has no role.")
    game, state, match = secrets
    if player in state.left and player in state.seats:
        raise Illegal("{name} has left this match, and can play the next.", name=name)
    given = log.circumstances(table, match, sender, outside)
    if player not in state.seats:
        game.settle(given.asked, len(state.playing) + 1)
        table = table.without_passes(player)
    with log.naming_players(table):
        entries = game.deal_in(state, player, role, given)
    for entry in entries:
        table = log.append(table, table.agenda.current, sender, entry, outside)
    return table


def role_offer(table: Table, host: Viewer, player: int | None) -> RoleOffer | None:
    """What the host can do for someone during the deal. `player` is None if they are new here."""
    if not (secrets := _secrets(table)) or not secrets.state.is_dealing:
        return None
    given = log.circumstances(table, secrets.match, host, log.TRIAL)
    return secrets.game.role_offer(secrets.state, player, given)
