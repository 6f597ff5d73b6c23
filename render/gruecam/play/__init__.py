"""Story files, valid actions, players and the loop that records a game."""
