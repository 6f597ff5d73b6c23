"""The keyless player, which tries commands on saved states.

`study` finds what can be done in a room and writes it in the `notebook`. `rehearsal` walks the notebook's
ways on saved states, `plans` weighs where they lead in a given `style`, and `player` turns that into a move.
"""

from gruecam.play.scout.player import Scout

__all__ = ["Scout"]
