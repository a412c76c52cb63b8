from companion.games.poker_dice.referee import PokerDice

game = PokerDice()
