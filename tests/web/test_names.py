"""Names as screens show them."""

import tracemalloc

from companion.table.model import Person
from companion.web.names import full_names, short_names
from tests.support.table import table_of


def test_names_that_came_and_went_are_not_kept_in_memory():
    table = table_of("Ana", "Ben")
    tracemalloc.start()
    for player in range(3, 203):
        for removed in (False, True):
            table = table.with_people(Person(player, f"Guest {player}", player, removed))
            assert full_names(table)[player] == short_names(table)[player] == f"Guest {player}"
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 1_000_000
