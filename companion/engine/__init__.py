"""What a game is: the contract, declared input, the log and its replay."""
