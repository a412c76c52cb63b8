"""A Mafia match with known roles: Ana is Mafia, Ben the Detective, Cleo the Doctor."""

from companion.engine.game import Viewer
from companion.games.mafia.actions import Deal
from tests.support.match import Match

ANA, BEN, CLEO, DEV, ELI, FAY, GUS, HANA = range(1, 9)
MORE_ROLES = ("godfather", "miller", "masons", "escort", "bodyguard", "vigilante", "jester")


class Town(Match):
    """With eight players, Hana is the second Mafia. The deal is over unless `begin` is off."""

    def __init__(self, players=7, *, roles=(), begin=True, **options):
        super().__init__("mafia", players, **options)
        known = dict(enumerate(roles, 1)) or {
            ANA: "mafia",
            BEN: "detective",
            CLEO: "doctor",
            HANA: "mafia",
        }
        self.add(Deal({seat: known.get(seat, "townsperson") for seat in self.state.seats}))
        if begin:
            self.do("advance")

    def night(self, **targets):
        for role, target in targets.items():
            self.do("choose", role=role, target=target)
        return self.do("advance")

    def picks(self, picks):
        for player, target in picks.items():
            self.do("choose", by=Viewer(player), target=target)
        return self

    def votes(self, votes):
        for player, target in votes.items():
            self.do("vote", by=Viewer(player), target=target)
        return self

    @property
    def dead(self):
        return [seat for seat in self.state.seats if seat not in self.state.alive]
