from companion.games.mafia.referee import Mafia

game = Mafia()
