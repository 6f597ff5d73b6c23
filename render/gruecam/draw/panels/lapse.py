"""What covers the terminal while turns are skipped: the map, growing."""

from functools import cached_property
from typing import NamedTuple

from gruecam.cut.cut import Cut
from gruecam.cut.instant import Instant, ease
from gruecam.draw.geometry import Rect
from gruecam.draw.kit import LEFT, Kit
from gruecam.draw.overview import Overview
from gruecam.draw.surface import Placed, adjusted

FADE_SECONDS = 0.12


class LapseView(NamedTuple):
    time: int
    skipped: int
    strength: float


def lapse_view(now: Instant) -> LapseView | None:
    if now.lapse is None:
        return None
    scene, clock = now.scene, now.scene_clock
    return LapseView(
        now.turn, scene.turn - scene.since, ease(min(clock, scene.seconds - clock) / FADE_SECONDS)
    )


class LapsePanel:
    def __init__(self, kit: Kit, cut: Cut, rect: Rect) -> None:
        self._kit, self._cut, self._rect = kit, cut, rect

    @cached_property
    def _overview(self) -> Overview:
        area = self._rect.inset(32, 16)._replace(top=self._rect.top + 76)
        return Overview(self._kit, self._cut, area, self._cut.span[-1])

    def draw(self, view: LapseView | None) -> list[Placed]:
        if view is None:
            return []
        kit, rect = self._kit, self._rect
        words, items = kit.say("skipping", n=view.skipped), kit.panel(rect)
        if self._cut.atlas.rooms:
            items += self._overview.draw(view.time)
            items += kit.pill(words, "skip", "text", 32, rect.left + 24, rect.top + 46, LEFT)
        else:
            items += kit.pill(words, "skip", "text", 48, rect.center, rect.middle)
        return items if view.strength == 1 else adjusted(items, strength=view.strength)
