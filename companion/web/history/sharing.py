"""A result or an evening, to take away. None of it holds the table's code."""

import json
from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from typing import NamedTuple
from urllib.parse import quote

from companion.engine.words import Words, figure, in_english, joined, listed, say
from companion.match.model import Match
from companion.match.results import Finished, count_matches
from companion.table import standings
from companion.table.codes import hashed
from companion.table.model import Table
from companion.web.dates import long_date
from companion.web.names import Name, Names, names_at
from companion.web.page import Page

_BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="
_MOST_LINES = 40  # phones refuse to paint a much taller picture


class Line(NamedTuple):
    place: int
    name: Name
    figure: Words


class Card(NamedTuple):
    heading: Words
    verdict: Words
    lines: list[Line]
    notes: list[Words]

    @property
    def text(self) -> str:
        lines = [
            f"{place}. {name}{figure and ': '}{figure!s}" for place, name, figure in self.lines
        ]
        return "\n".join(
            map(str, [self.heading, self.verdict, "", *lines, "", *self.notes])
        ).strip()


class SharePage(Page, frozen=True, kw_only=True):
    template = "history/share.html"
    code: str
    card: Card
    file_name: str
    bg_stats: str = ""


def share_match(table: Table, match: Match, finished: Finished, zone: tzinfo) -> SharePage:
    day = standings.evening_of(finished.finished_at, zone)
    names, roles = names_at(table), match.game.role_titles(match.state)
    scores = finished.result.points
    lines = [
        Line(place, names[player], figure(scores[player]) if scores else roles.get(player, ""))
        for player, place in finished.places.items()
    ]
    card = Card(
        _heading(table, finished.name, day), _verdict(finished, names), lines[:_MOST_LINES], []
    )
    return SharePage(
        code=table.code,
        card=card,
        file_name=f"{match.game.about.slug}-{day}.png",
        bg_stats=_bg_stats_link(table, finished, roles, finished.finished_at.astimezone(zone)),
    )


def share_evening(table: Table, matches: Sequence[Finished], day: date) -> SharePage:
    names = names_at(table)
    lines = _wins_of_each(matches, names, breaks_ties=False)
    champions = [names[player] for player in standings.champions(matches)]
    verdict = say("{players} won the night", players=listed(champions))
    verdict = verdict if 0 < len(champions) <= 3 else say("Honours shared")
    notes = [joined([match.name, _verdict(match, names)], ": ") for match in reversed(matches)]
    card = Card(_heading(table, count_matches(len(matches)), day), verdict, lines, notes)
    return SharePage(code=table.code, card=card, file_name=f"evening-{day}.png")


def share_season(table: Table, matches: Sequence[Finished], number: int, zone: tzinfo) -> SharePage:
    names, season = names_at(table), table.book.seasons[number - 1]
    champions = [names[player] for player in standings.season_champions(matches)]
    told = say("{players} are the champions") if champions[1:] else say("{players} is the champion")
    verdict = (
        say(told, players=listed(champions)) if 0 < len(champions) <= 3 else say("Honours shared")
    )
    day = standings.evening_of(datetime.fromtimestamp(season.ended_at, zone), zone)
    lines, played = (
        _wins_of_each(matches, names, breaks_ties=True),
        count_matches(len(matches)),
    )
    card = Card(_heading(table, season.name, day), verdict, lines, [played])
    return SharePage(code=table.code, card=card, file_name=f"season-{number}.png")


def _wins_of_each(matches: Sequence[Finished], names: Names, *, breaks_ties: bool) -> list[Line]:
    ranked = standings.standings(matches)
    places = standings.places_by_wins(ranked, breaks_ties=breaks_ties)
    return [
        Line(
            places[s.player], names[s.player], say("{won} of {played}", won=s.wins, played=s.played)
        )
        for s in ranked[:_MOST_LINES]
    ]


def _heading(table: Table, what: Words, day: date) -> Words:
    return joined([table.preferences.name, what, long_date(day)], " · ")


def _verdict(match: Finished, names: Names) -> Words:
    winners = [names[player] for player in match.result.winners]
    told = (
        say("{players} win")
        if winners[1:]
        else say("{players} wins")
        if winners
        else say("Nobody wins")
    )
    return match.headline or say(told, players=listed(winners))


def _bg_stats_link(table: Table, match: Finished, roles: dict[int, Words], when: datetime) -> str:
    """Make a link that logs the play in BG Stats. Its Android app is reported to need
    `winner` and `startPlayer` on everyone.
    """
    ours, result = hashed(f"{table.id} {table.code}")[:12], match.result
    has_points = bool(result.points)
    play = {
        "sourceName": "Table Companion",
        "sourcePlayId": f"{ours}-match-{match.number}",
        "playDate": f"{when:%Y-%m-%d %H:%M:%S}",
        "game": {
            "name": in_english(match.title),
            "sourceGameId": ":".join(filter(None, match.kind)),
            "highestWins": not result.lowest_wins(match.game, match.options),
            "noPoints": not has_points,
        },
        "players": [
            {"name": table.name_of(player), "sourcePlayerId": f"{ours}-player-{player}"}
            | ({"score": result.scores[player]} if has_points else {})
            | {"rank": place, "winner": player in result.winners, "startPlayer": False}
            | {"role": in_english(roles.get(player, ""))}
            for player, place in match.places.items()
        ],
    }
    return _BG_STATS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
