"""Names as screens show them."""

import tracemalloc

from companion.table.model import Person
from companion.web.names import names_at
from tests.support.phone import NAMES
from tests.support.table import table_of


def test_names_that_came_and_went_are_not_kept_in_memory():
    table = table_of("Ana", "Ben")
    tracemalloc.start()
    for player in range(3, 203):
        for removed in (False, True):
            table = table.with_people(Person(player, f"Guest {player}", player, removed))
            assert names_at(table)[player] == f"Guest {player}"
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 1_000_000


def test_names_that_start_alike_stay_apart_and_colours_are_shared_last():
    alike = ["Alexander", "Alexandra", "Al", "Ana", "Anna", "Ana B", "A", "Al B"]
    table = table_of("Gone", "Left", *alike, *NAMES[1:8])
    table = table.with_people(Person(1, "Gone", 1, True), Person(2, "Left", 2, True))
    names = [names_at(table)[person.id] for person in table.people]
    assert names == [*alike, *NAMES[1:8]]
    assert len({name.initials for name in names}) == len({name.colour for name in names}) == 15
