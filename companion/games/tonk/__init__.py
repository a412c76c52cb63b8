from companion.games.tonk.referee import Tonk

game = Tonk()
