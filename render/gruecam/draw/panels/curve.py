"""The scrolling curve. Matplotlib draws each stretch once, and scrolling only moves it."""

from functools import lru_cache
from itertools import groupby, pairwise
from math import ceil, floor

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from gruecam.cut.cut import Cut
from gruecam.cut.views.curve import CurveView, Heights, Series, height_at
from gruecam.cut.views.header import Mark, mark_of
from gruecam.draw.geometry import Rect, around, even
from gruecam.draw.kit import CENTER, SMALLEST, Kit
from gruecam.draw.shapes import box, fade_edge, flat
from gruecam.draw.surface import Placed, Sprite, adjusted, place
from gruecam.draw.theme import Color, mix

STRETCH = 8
"""Turns in each sprite of the curve."""
MARK_WIDTH = 50
BLEED = 6
"""Room above and below the plot for the thickness of a line."""


class CurvePanel:
    def __init__(self, kit: Kit, cut: Cut, series: Series, rect: Rect) -> None:
        self._kit, self._cut, self._series, self._rect = kit, cut, series, rect
        wide = rect.width > 700
        self._has_intents = any(turn.intent for turn in cut.episode.turns)
        # With nothing to show under each turn, a slow curve is better seen over many.
        dense = series.name != "confidence" and not self._has_intents and not cut.hesitations
        self._step = 16 if dense and len(series.heights) > 60 else 72 if wide else 52
        self._head = rect.right - (150 if wide else 124)
        self._floor = rect.bottom - 62
        self._ceiling = rect.top + 58
        self._window = Rect(
            rect.left + 8, rect.top + 46, self._head + max(26, self._step // 2), rect.bottom - 6
        )
        self._tone = {"score": "points", "rooms_found": "explore"}.get(series.name, "confidence")
        self._stretch = lru_cache(16)(self._plot)
        self._ground = kit.panel(rect) + self._legend()

    def _legend(self) -> list[Placed]:
        kit, font = self._kit, self._kit.font("bold", SMALLEST)
        name, x, y = kit.say(self._series.name), self._rect.left + 28, self._rect.top + 28
        items = [kit.text(name, font, kit.color(self._tone), x, y)]
        if any(height is not None for height in self._series.danger):
            items.append(kit.text(kit.say("danger"), font, kit.colors.danger, x + font.width(name) + 22, y))
        return items

    def _y(self, height: float) -> float:
        return self._floor - (self._floor - self._ceiling) * height

    def draw(self, view: CurveView) -> list[Placed]:
        kit, window, step = self._kit, self._window, self._step
        origin = self._head - even(view.position * step)
        first = max(0, floor((window.left - origin) / step))
        bands, marks = [], []
        for number in range(max(1, first), min(view.decided, ceil(view.position)) + 1):
            x = origin + number * step
            if number in self._cut.hesitations:
                band = Rect(x - step // 2 + 6, window.top + 2, x + step // 2 - 6, window.bottom - 2)
                bands.append(
                    box(band, 12, mix(kit.colors.panel, kit.colors.accent, 0.17), ground=kit.colors.panel)
                )
            marks += self._marks(number, x, view)
        drawn = window._replace(right=self._head)
        return [
            *self._ground,
            *adjusted(bands, window),
            place(flat(self._rect.width, 2, kit.colors.raised), self._rect.left, self._floor),
            *(
                place(self._stretch(index), origin + index * STRETCH * step, self._ceiling - BLEED, drawn)
                for index in range(first // STRETCH, int(view.position) // STRETCH + 1)
            ),
            *adjusted(marks, window),
            fade_edge(window, "left", 40, kit.colors.panel),
            *self._reading(view),
        ]

    def _marks(self, number: int, x: int, view: CurveView) -> list[Placed]:
        kit, turn, height = self._kit, self._cut.turn(number), self._series.heights[number]
        items, under = [], self._floor + 30
        if intent := turn.main_intent:
            items.append(kit.icon(intent, 34, kit.color(intent), x, under))
        elif not self._has_intents and number % (5 if self._step > 40 else 10) == 0:
            items.append(kit.text(str(number), kit.font("text", SMALLEST), kit.colors.dim, x, under, CENTER))
        y = self._y(height or 0)
        if number in self._cut.hesitations and height is not None:
            items.append(box(around(x, y, 16, 16), 8, kit.colors.accent))
        y += -28 if y - 42 > self._window.top else 32
        mark = mark_of(self._cut, number) if number <= view.answered else None
        if mark is None and (turn.override or turn.decided_by) and number <= view.answered:
            mark = Mark("", "override", "override")
        crowding = range(max(1, number - MARK_WIDTH // self._step), number)
        if mark and (mark.icon or not any(mark_of(self._cut, earlier) for earlier in crowding)):
            font, color = kit.font("bold", SMALLEST), kit.color(mark.tone)
            # A backing keeps it clear of the lines.
            width = 34 if mark.icon else font.width(mark.text) + 8
            items.append(box(around(x, y, width, 32), 12, kit.colors.panel, strength=0.85))
            items.append(
                kit.icon(mark.icon, 30, color, x, y)
                if mark.icon
                else kit.text(mark.text, font, color, x, y, CENTER)
            )
        return items

    def _reading(self, view: CurveView) -> list[Placed]:
        kit, height = self._kit, height_at(self._series.heights, view.position)
        if height is None:
            return []
        number, y = round(view.position), self._y(height)
        color = kit.color(
            "accent" if number in self._cut.hesitations and number <= view.decided else self._tone
        )
        left = self._window.right + 2
        fitted = kit.fit(
            self._series.readings[number], "bold", (40, 34, 30, SMALLEST), self._rect.right - left - 10
        )
        return [
            box(around(self._head, y, 24, 24), 12, color),
            *kit.lines(fitted, color, left, min(y, self._floor - 22)),
        ]

    def _plot(self, index: int) -> Sprite:
        width, rise = STRETCH * self._step, self._floor - self._ceiling
        renderer = RendererAgg(width, rise + 2 * BLEED, 72)
        to_pixels = Affine2D().translate(-index * STRETCH, 0).scale(self._step, rise).translate(0, BLEED)
        turns = range(max(0, index * STRETCH - 1), min(len(self._series.heights), (index + 1) * STRETCH + 2))

        def draw(path: Path, color: Color, line_width: float, fill: float = 0) -> None:
            rgb = (color[0] / 255, color[1] / 255, color[2] / 255)
            style = renderer.new_gc()
            style.set_foreground(rgb)
            style.set_linewidth(line_width)
            style.set_capstyle("round")
            style.set_snap(False)
            renderer.draw_path(style, path, to_pixels, (*rgb, fill) if fill else None)

        color = self._kit.color(self._tone)
        lines = _smooth_lines(self._series.heights, turns)
        for line in lines:
            points = np.asarray(line.vertices)
            corners = [(points[-1][0], 0), (points[0][0], 0)]
            draw(
                Path([*points, *corners], [*np.asarray(line.codes), Path.LINETO, Path.LINETO]), color, 0, 0.14
            )
        for line in _smooth_lines(self._series.danger, turns):
            draw(line, self._kit.colors.danger, 2.5)
        for line in lines:
            draw(line, color, 5)
        return Sprite(Image.fromarray(np.array(renderer.buffer_rgba())))


def _smooth_lines(heights: Heights, turns: range) -> list[Path]:
    """One path for each run without a gap. It is level at every turn, so it never overshoots a value."""
    paths = []
    for known, run in groupby(turns, lambda turn: heights[turn] is not None):
        if known:
            points = [(turn, heights[turn] or 0) for turn in run]
            vertices = [(points[0][0] - 0.03, points[0][1])]
            for (x, before), (_, after) in pairwise(points):
                vertices += [(x + 1 / 3, before), (x + 2 / 3, after), (x + 1, after)]
            vertices.append((points[-1][0] + 0.03, points[-1][1]))
            paths.append(Path(vertices, [Path.MOVETO, *[Path.CURVE4] * (len(vertices) - 2), Path.LINETO]))
    return paths
