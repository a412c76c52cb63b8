from companion.games.ship_captain_crew.referee import ShipCaptainCrew

game = ShipCaptainCrew()
