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


def _secrets_in(match: Match) -> _Secrets | None:
    game, state = match.game, match.state
    if isinstance(game, SecretGame) and isinstance(state, SecretState) and not match.result:
        return _Secrets(game, state, match)
    return None


def _all_secrets(table: Table) -> list[_Secrets]:
    return list(filter(None, map(_secrets_in, table.in_play)))


def _known_to(table: Table, player: int | None) -> list[_Secrets]:
    return [each for each in _all_secrets(table) if each.are_known_to(player)]


def _dealing_to(table: Table, player: int | None) -> _Secrets | None:
    """The deal that someone is in, or else the latest."""
    deals = (*_all_secrets(table), *_known_to(table, player))
    return next((each for each in reversed(deals) if each.state.is_dealing), None)


def has_secrets(game: AnyGame) -> bool:
    return isinstance(game, SecretGame)


def holds_secret(table: Table, player: int | None) -> bool:
    return bool(_known_to(table, player))


def is_guarded(table: Table, player: int) -> bool:
    """Whether a seat has a secret. One that still needs a phone to get it can be taken freely."""
    known = _known_to(table, player)
    return any(not (player in table.phoneless and s.state.awaits_a_phone(player)) for s in known)


def passed_round(table: Table) -> Match | None:
    """The match for which the host's phone may be in other hands."""
    return next((each.match for each in _all_secrets(table) if each.state.host_is_away), None)


def is_dealing(match: Match) -> bool:
    return bool((secrets := _secrets_in(match)) and secrets.state.is_dealing)


def has_a_deal(table: Table) -> bool:
    return any(map(is_dealing, table.in_play))


def must_stay(table: Table, player: int) -> bool:
    return any(player in each.state.needed for each in _all_secrets(table))


def may_vouch(table: Table, witness: Viewer, player: int) -> bool:
    rivals = _with_a_playing_host(table, player)
    return any(log.allows(table, each.match, witness, Vouch(player)) for each in rivals)


def is_vouched_for(table: Table, player: int) -> bool:
    return any(each.state.is_vouched_for(player, table.host_seat) for each in _all_secrets(table))


def needs_vouching(table: Table, player: int) -> bool:
    """A host who plays could otherwise move a seat to a spare phone, and read its secret."""
    rivals = _with_a_playing_host(table, player)
    return any(not each.state.is_vouched_for(player, table.host_seat) for each in rivals)


def _with_a_playing_host(table: Table, player: int) -> list[_Secrets]:
    return [each for each in _all_secrets(table) if each.host_plays and player in each.state.seats]


def require_may_claim(table: Table, player: int) -> None:
    if is_guarded(table, player):
        raise Conflict(
            "{name} is playing {game}. If that is you, ask for the seat, or for a pass.",
            name=table.name_of(player),
            game=_known_to(table, player)[0].game.about.name,
        )


def require_may_free(table: Table, player: int) -> None:
    for secrets in _known_to(table, player):
        game = secrets.game.about.name
        raise Conflict(
            "In {game} a seat only moves with a pass, so that nobody else can take it.", game=game
        )


def require_may_move(table: Table, phone: Viewer, player: int) -> None:
    for secrets in _all_secrets(table):
        if secrets.are_known_to(phone.player) or (phone.host and secrets.are_known_to(player)):
            game = secrets.game.about.name
            raise Conflict(
                "In {game}, a phone that plays or hosts cannot take another seat.", game=game
            )


def announce_moved_seat(table: Table, player: int, outside: Outside) -> Table:
    for secrets in _known_to(table, player):
        table = log.append(table, secrets.match.number, Viewer(player), SeatMoved(player), outside)
    return table


def announce_new_host(table: Table, player: int, outside: Outside) -> Table:
    for secrets in _all_secrets(table):
        _require_may_host(table, secrets, player)
        table = log.append(
            table, secrets.match.number, Viewer(player), HostChanged(player), outside
        )
    return table


def _require_may_host(table: Table, secrets: _Secrets, player: int) -> None:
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


def guard_new_match(table: Table, match: Match) -> Table:
    """Revoke passes kept from earlier, which would open a secret with nobody vouching."""
    return table.without_passes() if has_secrets(match.game) else table


def cover_if_passed_round(table: Table, host: Viewer, outside: Outside) -> Table:
    """Cover the host's phone, if it must be handed on as the latest match starts."""
    if not (secrets := _secrets_in(table.on[-1])):
        return table
    given = log.circumstances(table, secrets.match, host, outside)
    cover = secrets.game.covering(secrets.state, given)
    return log.append(table, secrets.match.number, host, cover, outside) if cover else table


def deal_in(table: Table, sender: Viewer, player: int, role: object, outside: Outside) -> Table:
    """Bring a player into the deal if they are not in it, and give them a role if they need one."""
    require_host(sender)
    name, secrets = table.person(player).name, _dealing_to(table, player)
    if not secrets:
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
        table = log.append(table, match.number, sender, entry, outside)
    return table


def role_offer(table: Table, host: Viewer, player: int | None) -> RoleOffer | None:
    """What the host can do for someone during the deal. `player` is None if they are new here."""
    if not (secrets := _dealing_to(table, player)):
        return None
    given = log.circumstances(table, secrets.match, host, log.TRIAL)
    return secrets.game.role_offer(secrets.state, player, given)
