from companion.games.beetle.referee import Beetle

game = Beetle()
