"""The pages on the way to a seat."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.engine.game import Viewer
from companion.engine.secret_game import RoleOffer
from companion.engine.words import Words
from companion.table import secrecy
from companion.table.model import Person, Table
from companion.web.page import Page


class FindPage(Page, frozen=True, kw_only=True):
    template = "tables/find.html"
    typed: str = ""
    as_scoreboard: bool = False
    codes: list[str] = []  # of the tables that this browser knows


class PassPage(Page, frozen=True, kw_only=True):
    template = "seats/pass.html"
    name: str
    url: str
    back: str


class TakeSeatPage(Page, frozen=True, kw_only=True):
    template = "seats/take_seat.html"
    name: str


class MyCodePage(Page, frozen=True, kw_only=True):
    template = "seats/my_code.html"
    name: str = ""
    url: str = ""  # of the ticket, once there is one


class MergeOfferPage(Page, frozen=True, kw_only=True):
    """Someone was to be given the name of a past record, and may be the same person."""

    template = "tables/merge_offer.html"
    fragment = "tables/to_merge_offer.html"
    code: str
    person: Person
    record: Person


class SeatOffer(NamedTuple):
    table: Words
    action: str
    moves_seat: bool
    deal: RoleOffer | None


class SeatPlayerPage(Page, frozen=True, kw_only=True):
    """What a host sees on scanning someone's code."""

    template = "seats/seat_player.html"
    name: str
    offers: list[SeatOffer]  # one for each table that this browser hosts
    is_foregone: bool  # the first offer is taken with no tap


def seat_offer(table: Table, host: Viewer, name: str, action: str) -> SeatOffer:
    player = known.id if (known := table.called(name)) else None
    deal = secrecy.role_offer(table, host, player)
    deal = deal and replace(deal, warning=table.spell_out(deal.warning))
    return SeatOffer(table.title, action, player in table.with_phones, deal)


def seat_player_page(name: str, offers: list[SeatOffer], problem: str = "") -> SeatPlayerPage:
    """Offer a table that is dealing first. If two are, only the host knows which was meant."""
    first, *others = sorted(offers, key=lambda offer: not offer.deal)
    is_in_doubt = problem or first.moves_seat or any(offer.deal for offer in others)
    is_foregone = bool(first.deal and first.deal.is_foregone and not is_in_doubt)
    return SeatPlayerPage(
        name=name, offers=[first, *others], is_foregone=is_foregone, problem=problem
    )
