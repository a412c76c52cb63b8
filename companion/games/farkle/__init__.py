from companion.games.farkle.referee import Farkle

game = Farkle()
