"""What a copy adds, in sentences."""

from companion.engine.words import Words, counted, listed, say
from companion.match.results import count_matches
from companion.storage.copies.planning import Addition

_NAMES_TOLD = 5
_VERSIONS = say(
    "Both went on with one match of {game}, so both versions are kept: matches {one} and {other}."
)
_LEFT_OUT = say(
    "One match of {game} is left out, since its players are not free here. "
    "Open the copy again once they are."
)
_DRIVE_LEFT_OUT = say(
    "One {game} drive is left out, since its players are not free here. "
    "Open the copy again once they are."
)


def describe(additions: list[Addition], *, is_done: bool) -> list[Words]:
    lines = [line for each in additions for line in (_gains(each, is_done), *_asides(each))]
    return lines or [say("That copy has no tables.")]


def _gains(addition: Addition, is_done: bool) -> Words:
    table, ours = addition.table, addition.ours
    earlier = ours.table.everyone if ours else {}
    names = [person.name for person in table.people if person.id not in earlier]
    seasons = len(table.book.seasons) - (len(ours.table.book.seasons) if ours else 0)
    gains = [
        *[count_matches(len(addition.added))] * bool(addition.added),
        *[counted(seasons, "{count:,} season", "{count:,} seasons")] * bool(seasons),
        *(
            [counted(len(names), "{count:,} person", "{count:,} people")]
            if names[_NAMES_TOLD:]
            else names
        ),
    ]
    if not ours:
        told = (
            say("Added {table}, with {gains}.") if is_done else say("Adds {table}, with {gains}.")
        )
    elif gains:
        told = say("Added {gains} to {table}.") if is_done else say("Adds {gains} to {table}.")
    elif addition.changes_anything:
        told = say("Brought {table} up to date.") if is_done else say("Brings {table} up to date.")
    else:
        told = say("There is nothing to add to {table}.")
    return say(told, table=table.title, gains=listed(gains) or say("nobody yet"))


def _asides(addition: Addition) -> list[Words]:
    lines: list[Words] = []
    if addition.ours and addition.ours.is_deleted:
        lines.append(say("That table was deleted here, and comes back."))
    if addition.updated:
        matches = count_matches(len(addition.updated))
        lines.append(say("The copy has later entries or dates for {matches}.", matches=matches))
    for ours, theirs in addition.versions:
        game = ours.game.title(ours.options)
        lines.append(say(_VERSIONS, game=game, one=ours.number, other=theirs.number))
    for match in addition.left_out:
        game = match.game.title(match.options)
        lines.append(say(_DRIVE_LEFT_OUT if match.drive else _LEFT_OUT, game=game))
    return lines
