"""The typed record of a game: reading, validating and appending."""
