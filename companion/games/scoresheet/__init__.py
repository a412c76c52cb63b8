from companion.games.scoresheet.referee import Scoresheet

game = Scoresheet()
