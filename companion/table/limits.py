"""How much a table holds. Each is far above any real evening."""

MOST_PEOPLE = 200
MOST_PLAYERS = 40  # in one match
MOST_TEAMS = 20
MOST_ROUNDS = 50  # of a drive
MOST_SEASONS = 200
DAYS_TO_RESTORE = 30  # for which a deleted match or table waits
MOST_NAMES_EVER = 1000  # at one table, counting those who were removed
MOST_SET_ASIDE = 20
MOST_OWN_GAMES = 12  # the titles that come back as tiles
MOST_HOMEMADE = 16  # of the roles that a table has made up
LONGEST_TABLE_NAME = 40
LONGEST_TAP_ID = 100
