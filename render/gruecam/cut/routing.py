"""Draws passages between placed rooms.

Strokes run on a lattice of four points across a cell and two down, which is square on the screen. Every
point outside a room is clear of all rooms, and far enough from the next point for a tag or a badge. A
point belongs to one stroke, except where two cross at a right angle.
"""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from gruecam.cut.atlas import ROOM_HALF_SIZE, Point
from gruecam.cut.geography import Passage
from gruecam.cut.placement import Cell
from gruecam.episode.model import RoomId

Node = tuple[int, int]
Stroke = tuple[Point, ...]

_STEPS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
_FARTHEST = 4
_DEAREST = 21.0
_BEND = 0.7
_CROSSING = 4.0


class _Port(NamedTuple):
    """A way out of a room: where it leaves the box, and the points that it takes, the last one onward."""

    edge: Point
    nodes: tuple[Node, ...]
    step: Node
    price: float


def _ports() -> Iterator[_Port]:
    wide, tall = ROOM_HALF_SIZE
    for sign in (1, -1):
        yield _Port((sign * wide, 0), ((2 * sign, 0),), (sign, 0), 0)
        yield _Port((0, sign * tall), ((0, sign),), (0, sign), 0)
        for side in (1, -1):
            yield _Port((side * tall, sign * tall), ((side, sign), (2 * side, sign)), (side, sign), 1.2)
            yield _Port((side / 4, sign * tall), ((side, sign),), (0, sign), 0.6)


_PORTS = list(_ports())


def _point(node: Node) -> Point:
    return node[0] / 4, node[1] / 2


def _corners(points: Sequence[Point]) -> Stroke:
    kept = [
        b
        for a, b, c in zip(points, points[1:], points[2:], strict=False)
        if abs((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])) > 1e-9
    ]
    return tuple((round(x, 3), round(y, 3)) for x, y in (points[0], *kept, points[-1]))


class _Lattice:
    def __init__(self, cells: Mapping[RoomId, Cell]) -> None:
        self.cells = cells
        self.walls = {(4 * x + side, 2 * y) for x, y in cells.values() for side in (-1, 0, 1)}
        self.taken: dict[Node, Node | None] = {}
        """Each used point, with the step of its stroke if another may cross there."""

    def straight(self, passage: Passage, crossing: bool) -> Stroke | None:
        """The direct line to a room in the same row, column or diagonal."""
        (x, y), (to_x, to_y) = self.cells[passage.source], self.cells[passage.target]
        length = max(abs(to_x - x), abs(to_y - y))
        dx, dy = (to_x - x) // length, (to_y - y) // length
        if length > _FARTHEST or (x + dx * length, y + dy * length) != (to_x, to_y):
            return None
        if dx and dy:
            nodes = [(4 * x + i * dx, 2 * y + i // 2 * dy) for i in range(2, 4 * length - 1, 2)]
            nodes = [(node_x + side, node_y) for node_x, node_y in nodes for side in (0, -1, 1)]
        elif dx:
            nodes = [(4 * x + i * dx, 2 * y) for i in range(2, 4 * length - 1)]
        else:
            nodes = [(4 * x, 2 * y + i * dy) for i in range(1, 2 * length)]
        if not self.walls.isdisjoint(nodes):
            return None
        if not self.taken.keys().isdisjoint(nodes):
            # Two short diagonals may form an X, unless a badge would sit on it.
            opposite = self.taken.get(nodes[0]) in ((dx, -dy), (-dx, dy))
            if not (crossing and dx and dy and length == 1 and opposite and not passage.climb):
                return None
        self.taken.update(dict.fromkeys(nodes))
        if dx and dy:
            if length == 1 and not passage.climb and not crossing:
                self.taken[nodes[0]] = dx, dy
        elif not passage.climb:
            self.taken.update(dict.fromkeys(nodes[1:-1], (dx, dy)))
        inset = ROOM_HALF_SIZE[1 if dy else 0]
        return _corners([(x + dx * inset, y + dy * inset), (to_x - dx * inset, to_y - dy * inset)])

    def winding(self, passage: Passage) -> Stroke | None:
        """The shortest line round what is in the way, if it is short and simple enough to follow."""
        (x, y), (to_x, to_y) = self.cells[passage.source], self.cells[passage.target]
        if max(abs(to_x - x), abs(to_y - y)) > _FARTHEST:
            return None
        arrivals: dict[Node, list[_Port]] = {}
        for port in self._free_ports(passage.target):
            arrivals.setdefault(port.nodes[-1], []).append(port)
        starts = list(self._free_ports(passage.source))
        if not arrivals:
            return None

        def left(node: Node) -> float:
            return 1.2 * hypot(max(abs(node[0] - 4 * to_x) - 2, 0), max(abs(node[1] - 2 * to_y) - 1, 0))

        queue: list[tuple[float, float, tuple[Node, ...], Node, _Port, tuple[_Port, ...]]] = []
        for port in starts:
            heappush(
                queue, (port.price + left(port.nodes[-1]), port.price, port.nodes[-1:], port.step, port, ())
            )
        seen = set()
        while queue:
            estimate, price, path, step, start, ends = heappop(queue)
            if estimate > _DEAREST:
                break
            if ends:
                self._take(path, start, *ends, crossable=not passage.climb)
                return _corners([start.edge, *map(_point, path), ends[0].edge])
            if path[-1] in seen:
                continue
            seen.add(path[-1])
            for end in arrivals.get(path[-1], ()):
                bend = _bend(step, (-end.step[0], -end.step[1]))
                if bend <= 2 and {*end.nodes[:-1]}.isdisjoint((*path, *start.nodes)):
                    total = price + end.price + _BEND * bend
                    heappush(queue, (total, total, path, step, start, (end,)))
            for node, onward, cost in self._moves(path[-1], step, crossing=not passage.climb):
                if node not in seen and node not in start.nodes:
                    heappush(
                        queue, (price + cost + left(node), price + cost, (*path, node), onward, start, ())
                    )
        return None

    def stub(self, room: RoomId, toward: Point) -> Stroke | None:
        """A short line out of a room that ends where a tag has space."""
        x, y = self.cells[room]
        options = []
        for port in self._free_ports(room):
            node = port.nodes[-1]
            out = (node[0] - 4 * x) / 4, (node[1] - 2 * y) / 2
            aim = (out[0] * toward[0] + out[1] * toward[1]) / hypot(*out) / hypot(*toward)
            for onward, step, _ in self._moves(node, port.step, crossing=False):
                if onward not in port.nodes:
                    options.append(
                        (1.5 * _bend(step, port.step) + 0.3 * port.price - 2 * aim, (node, onward), port)
                    )
            # Right beside the room there is space only at a corner, or with no room opposite.
            if len(port.nodes) == 2 or (node[0] + port.step[0], node[1] + port.step[1]) not in self.walls:
                options.append((3.5 - len(port.nodes) - 2 * aim + port.price * 0.3, (node,), port))
        if not options:
            return None
        _, path, port = min(options)
        self._take(path, port, crossable=False)
        return _corners([port.edge, *map(_point, path)])

    def _free_ports(self, room: RoomId) -> Iterator[_Port]:
        x, y = self.cells[room]
        for edge, nodes, step, price in _PORTS:
            placed = tuple((4 * x + dx, 2 * y + dy) for dx, dy in nodes)
            if self.taken.keys().isdisjoint(placed):
                yield _Port((x + edge[0], y + edge[1]), placed, step, price)

    def _moves(self, node: Node, step: Node, crossing: bool) -> Iterator[tuple[Node, Node, float]]:
        x, y = node
        for dx, dy, cost in _ONWARD[step] if node not in self.taken else [(*step, 1.0)]:
            onward = x + dx, y + dy
            if onward in self.walls:
                continue
            if dx and dy and any(n in self.walls or n in self.taken for n in ((x + dx, y), (x, y + dy))):
                continue
            if onward not in self.taken:
                yield onward, (dx, dy), cost
            elif crossing and not (dx and dy) and self.taken[onward] in ((dy, dx), (-dy, -dx)):
                yield onward, (dx, dy), cost + _CROSSING

    def _take(self, path: Sequence[Node], *ports: _Port, crossable: bool) -> None:
        crossed = self.taken.keys() & path
        self.taken.update(dict.fromkeys([*path, *(node for port in ports for node in port.nodes)]))
        for a, b in pairwise(path):
            if a[0] != b[0] and a[1] != b[1]:
                self.taken.update(dict.fromkeys([(a[0], b[1]), (b[0], a[1])]))
        for a, b, c in zip(path, path[1:], path[2:], strict=False):
            step = b[0] - a[0], b[1] - a[1]
            if crossable and b not in crossed and not all(step) and step == (c[0] - b[0], c[1] - b[1]):
                self.taken[b] = step


def _bend(one: Node, other: Node) -> int:
    """The angle between two steps, in eighths of a turn."""
    return abs((_STEPS.index(one) - _STEPS.index(other) + 4) % 8 - 4)


_ONWARD = {
    step: [
        (*onward, hypot(*onward) + _BEND * _bend(step, onward))
        for onward in _STEPS
        if _bend(step, onward) <= 2
    ]
    for step in _STEPS
}


def draw_passages(
    cells: Mapping[RoomId, Cell], passages: Sequence[Passage]
) -> tuple[dict[int, tuple[Stroke, ...]], list[RoomId]]:
    """The strokes of each passage by its index, and the rooms that had no space for one of theirs."""
    lattice = _Lattice(cells)

    def offset(index: int) -> Cell:
        (x, y), (to_x, to_y) = cells[passages[index].source], cells[passages[index].target]
        return to_x - x, to_y - y

    order = sorted(range(len(passages)), key=lambda i: (max(map(abs, offset(i))), not passages[i].climb))
    strokes: dict[int, tuple[Stroke, ...]] = {}
    for index in order:
        passage = passages[index]
        if line := lattice.straight(passage, crossing=False) or lattice.straight(passage, crossing=True):
            strokes[index] = (line,)
    cramped = []
    for index in order:
        if index in strokes:
            continue
        passage = passages[index]
        if line := lattice.winding(passage):
            strokes[index] = (line,)
            continue
        x, y = min(passage.headings, default=offset(index))
        out, back = lattice.stub(passage.source, (x, y)), lattice.stub(passage.target, (-x, -y))
        if out and back:
            strokes[index] = out, back[::-1]
        else:
            cramped.append(passage.target if out else passage.source)
    return strokes, cramped
