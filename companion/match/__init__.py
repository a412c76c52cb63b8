"""One match: its log, its steps and its result. It knows no table, and decides nothing itself."""
