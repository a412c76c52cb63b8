"""How much a table holds. Each is far above any real evening."""

MOST_PEOPLE = 40
MOST_NAMES_EVER = 1000  # at one table, counting those who were removed
MOST_SET_ASIDE = 20
MOST_OWN_GAMES = 12  # the titles that come back as tiles
MOST_HOMEMADE = 16  # of the roles that a table has made up
LONGEST_TABLE_NAME = 40
LONGEST_TAP_ID = 100
