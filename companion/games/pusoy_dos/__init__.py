from companion.games.pusoy_dos.referee import PusoyDos

game = PusoyDos()
