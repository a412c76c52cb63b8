"""How much a table holds, and how long things last. Each is far above any real evening."""

MOST_PEOPLE = 40
MOST_NAMES_EVER = 1000  # at one table, counting those who were removed
MOST_ENTRIES = 20_000
LONGEST_TAP_ID = 100
PASS_SECONDS = 15 * 60
TICKET_SECONDS = 60 * 60
OWNER_LINK_SECONDS = 30 * 24 * 60 * 60
