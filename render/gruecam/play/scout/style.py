"""What the scout cares for. Gains are measured against one new room for the balanced scout."""

from dataclasses import dataclass

WEAPONS = frozenset({"axe", "blade", "club", "dagger", "gun", "hammer", "knife", "mace", "spear", "sword"})


@dataclass(frozen=True)
class Style:
    room: float = 1.0
    thing: float = 0.8
    weapon: float = 0
    """The gain from a thing with a weapon's name, where that is more than any thing's."""
    curiosity: float = 0.25
    banking: float = 1.0
    """Multiplies the gain from carrying things to where they score."""
    fight: float = 1.0
    """The gain from beating a foe, apart from what lies behind it."""
    blows: float = 1.0
    """Multiplies the value of any plan with a fight in it."""
    darkness: float = 0.04
    """Multiplies the value of a plan that ends in the dark."""
    no_return: float = 0.35
    """Multiplies the gain from a room with no known way back."""
    patience: int = 0
    """How many turns it will wait for the moment when the fewest blows are enough."""


STYLES = {
    "balanced": Style(),
    "cautious": Style(banking=3, fight=0, blows=0.03, darkness=0.005, no_return=0.04, curiosity=0.1),
    "berserker": Style(
        room=2, thing=0.3, weapon=3, curiosity=0.1, banking=0.2, fight=12, darkness=0.08, no_return=1
    ),
    "ambusher": Style(room=0.6, thing=1.5, curiosity=0.5, fight=3, patience=6),
}
