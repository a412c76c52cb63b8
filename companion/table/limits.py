"""How much a table holds, and how long things last. Each is far above any real evening."""

MOST_PEOPLE = 40
MOST_NAMES_EVER = 1000  # at one table, counting those who were removed
MOST_ENTRIES = 20_000
MOST_SET_ASIDE = 20
MOST_OWN_GAMES = 12  # the titles that come back as tiles
LONGEST_TABLE_NAME = 40
LONGEST_TAP_ID = 100
PASS_SECONDS = 15 * 60
ASK_SECONDS = 15 * 60
TICKET_SECONDS = 60 * 60
OWNER_LINK_SECONDS = 30 * 24 * 60 * 60
MOST_HOMEMADE = 16  # of the roles that a table has made up
