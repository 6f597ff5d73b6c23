"""Whoever chooses the next command."""
