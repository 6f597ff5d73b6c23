"""Any Z-machine story as a game: text, status, saved states and valid actions, on Jericho's interpreter."""

from gruecam.play.machine.game import Game
from gruecam.play.machine.records import Action, BadCommand, Outcome, Snapshot, Status
from gruecam.play.machine.story import Story, find_story

__all__ = ["Action", "BadCommand", "Game", "Outcome", "Snapshot", "Status", "Story", "find_story"]
