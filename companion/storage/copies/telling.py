"""What a copy adds, in sentences."""

from companion.engine.words import Words, counted, listed, say
from companion.storage.copies.planning import Addition

_NAMES_TOLD = 5
_VERSIONS = (
    "Both went on with one match of {game}, so both versions are kept: matches {one} and {other}."
)
_LEFT_OUT = (
    "One {game} is left out, since its players are not free here. "
    "Open the copy again once they are."
)


def describe(additions: list[Addition], *, is_done: bool) -> list[Words]:
    lines = [line for each in additions for line in (_gains(each, is_done), *_asides(each))]
    return lines or ["That copy has no tables."]


def _gains(addition: Addition, is_done: bool) -> Words:
    table, ours = addition.table, addition.ours
    earlier = ours.table.everyone if ours else {}
    names = [person.name for person in table.people if person.id not in earlier]
    seasons = len(table.book.seasons) - (len(ours.table.book.seasons) if ours else 0)
    gains = [
        *[counted(len(addition.added), "match", "matches")] * bool(addition.added),
        *[counted(seasons, "season")] * bool(seasons),
        *([counted(len(names), "person", "people")] if names[_NAMES_TOLD:] else names),
    ]
    if not ours:
        told = "Added {table}, with {gains}." if is_done else "Adds {table}, with {gains}."
    elif gains:
        told = "Added {gains} to {table}." if is_done else "Adds {gains} to {table}."
    elif addition.changes_anything:
        told = "Brought {table} up to date." if is_done else "Brings {table} up to date."
    else:
        told = "There is nothing to add to {table}."
    return say(told, table=table.title, gains=listed(gains) or "nobody yet")


def _asides(addition: Addition) -> list[Words]:
    lines: list[Words] = []
    if addition.ours and addition.ours.is_deleted:
        lines.append("That table was deleted here, and comes back.")
    if addition.updated:
        matches = counted(len(addition.updated), "match", "matches")
        lines.append(say("The copy has later entries or dates for {matches}.", matches=matches))
    for ours, theirs in addition.versions:
        game = ours.game.title(ours.options)
        lines.append(say(_VERSIONS, game=game, one=ours.number, other=theirs.number))
    for match in addition.left_out:
        game = match.game.title(match.options)
        kind = "{title} drive" if match.drive else "match of {title}"
        lines.append(say(_LEFT_OUT, game=say(kind, title=game)))
    return lines
