"""Which bytes of a story's memory are its world, and which are scratch, clocks and bookkeeping."""

import hashlib
from collections import Counter
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gruecam.play.machine.bench import NONSENSE, Bench
from gruecam.play.machine.code import Code
from gruecam.play.machine.gauges import Gauges, portable_samples
from gruecam.play.machine.image import GLOBALS, Memory

Mask = NDArray[np.uint8]
# Commands that take a turn or exercise the parser, and should change nothing.
IDLE_COMMANDS = ("look", "inventory", "wait")
_PARSER_DRILL = (NONSENSE, "", "score", "examine me", "examine it", "take", f"take {NONSENSE}", "look. look")
_HANDLING_DRILL = ("put {} in {}", "put {} on {}", "drop {}", "examine {}")
_SHARED = 6
_WAITS = 12
_WHOLE_PROGRAM = 50


class Watch:
    def __init__(self, bench: Bench, gauges: Gauges, code: Code, action_routines: set[int]) -> None:
        self._bench = bench
        # The main loop and all that it calls by name: parser, dispatcher and clock, but no puzzle.
        on_stack = [routine.start for address in bench.prompt_callers for routine in code.containing(address)]
        engine = code.reached(on_stack, _WHOLE_PROGRAM, avoiding=action_routines)
        self.engine = {routine.start for routine in engine}
        self.turn_ends = self._find_turn_ends(code)

        idle = self._changed_by_idling(gauges)
        # So too the helpers that many actions share.
        callers = Counter(call for routine in code.reached(action_routines, 0) for call in routine.calls)
        shared = code.reached((call for call, count in callers.items() if count >= _SHARED), 0)
        written = {number for routine in code.routines.values() for number in routine.writes}
        self.scratch = {number for routine in (*engine, *shared) for number in routine.writes}
        self.scratch |= set(range(GLOBALS)) - written
        self.scratch |= {number for number in range(GLOBALS) if idle[self._global(number)].any()}
        self.scratch -= {gauges.score}
        counters = {number for routine in code.routines.values() for number in routine.computes}
        flags = {number for routine in code.routines.values() for number in routine.sets} - counters

        things = self._object_mask(gauges)
        effects = things | self._property_mask() & ~idle
        world = things.copy()
        for number in set(range(GLOBALS)) - self.scratch:
            effects[self._global(number)] = 0xFF
            if number in flags or number == gauges.score:
                world[self._global(number)] = 0xFF
        self.is_inform_7 = "Inform 7" in bench.try_out("version").text
        if self.is_inform_7:
            # It records in each object every action ever tried on it.
            effects = world.copy()
        self._ignore_restless(world, gauges.first_player)
        # All that a command may change: objects, their properties, and the globals of the story proper.
        self.effects = effects[
            : max(len(np.trim_zeros(effects, "b")), bench.objects.address(len(bench.objects.ids) + 1))
        ]
        # All of that but where objects are.
        self.details = self.effects.copy()
        if bench.objects.ids:
            bench.objects.parents(self.details.data)[:] = 0
        self._world_bytes = np.flatnonzero(world)
        self._world_mask = world[self._world_bytes]

    def world_hash(self, memory: Memory) -> str:
        """Narrower than an effect, as timers and counters live in properties and computed globals."""
        world = np.frombuffer(memory, np.uint8)[self._world_bytes] & self._world_mask
        return hashlib.blake2b(world.tobytes(), digest_size=8).hexdigest()

    def _global(self, number: int) -> slice:
        address = self._bench.image.globals + 2 * number
        return slice(address, address + 2)

    def _blank(self) -> Mask:
        return np.zeros(self._bench.image.dynamic_size, np.uint8)

    def _now(self) -> Mask:
        return np.frombuffer(bytes(self._bench.interpreter.memory), np.uint8)

    def _find_turn_ends(self, code: Code) -> tuple[int, ...]:
        """The routine that counts the turn also runs the timers, so a command is over when it starts."""
        bench = self._bench
        bench.try_out(NONSENSE)
        readings = [bench.variables()]
        for _ in range(3):
            bench.then("wait")
            readings.append(bench.variables())
        clocks = {
            number for number in range(GLOBALS) if all(a[number] < b[number] for a, b in pairwise(readings))
        }
        entries = {routine.entry for routine in code.routines.values() if clocks & routine.increments}
        while entries:
            with bench.interpreter.stopping_at(tuple(entries)):
                reply = bench.try_out("wait")
                stopped = bench.interpreter.place[0] - 1
            if stopped not in entries:
                break
            if reply.text:
                return (stopped,)
            # With nothing printed yet, this routine runs before the command is carried out.
            entries.remove(stopped)
        return ()

    def _changed_by_idling(self, gauges: Gauges) -> Mask:
        bench, objects = self._bench, self._bench.objects
        start = np.frombuffer(bench.start.memory, np.uint8)
        changed = self._blank()
        with bench.interpreter.stopping_at(self.turn_ends):
            for command in (*IDLE_COMMANDS, *_PARSER_DRILL):
                bench.try_out(command)
                changed[self._now() != start] = 0xFF
            for pattern in _HANDLING_DRILL:
                # A change that comes with any objects at all belongs to the verb, not to a puzzle.
                times = self._blank()
                for pair in pairwise(portable_samples(bench, 8)[::2]):
                    command = pattern.format(*(objects.vocabulary[thing][0] for thing in pair))
                    bench.try_out(command, partial(bench.interpreter.move, pair, gauges.first_player or 0))
                    times += self._now() != start
                changed[times > 1] = 0xFF
        if gauges.moves is not None:
            changed[self._global(gauges.moves)] = 0xFF
        return changed

    def _object_mask(self, gauges: Gauges) -> Mask:
        objects = self._bench.objects
        size = objects.attribute_bytes
        kept = (self._bookkeeping(gauges) ^ (1 << 8 * size) - 1).to_bytes(size) + b"\xff" * objects.link_bytes
        entry = np.frombuffer(kept.ljust(objects.entry_size, b"\0"), np.uint8)
        mask = self._blank()
        mask[objects.address(1) : objects.address(len(objects.ids) + 1)] = np.tile(entry, len(objects.ids))
        return mask

    def _bookkeeping(self, gauges: Gauges) -> int:
        """The attributes that mere looking gives or takes: visited, handled, listed."""
        bench, objects, memory = self._bench, self._bench.objects, self._bench.interpreter.memory
        if gauges.first_player is None:
            return 0
        player = gauges.first_player
        around = objects.ancestors(bench.start.memory, player)
        samples = portable_samples(bench)

        def rearrange(holder: int) -> None:
            bench.interpreter.move(samples, holder)
            for thing in around:
                attributes = slice(objects.address(thing), objects.address(thing) + objects.attribute_bytes)
                memory[attributes] = bench.image.data[attributes]

        bits = 0
        for holder, command in (
            (player, "inventory"),
            (player, "look"),
            (objects.parent(bench.start.memory, player), "look"),
        ):
            bench.try_out(command, partial(rearrange, holder))
            for thing in samples:
                bits |= objects.attributes(memory, thing) ^ objects.attributes(bench.start.memory, thing)
            for thing in around:
                bits |= objects.attributes(memory, thing) ^ objects.attributes(bench.image.data, thing)
        return bits

    def _property_mask(self) -> Mask:
        image, objects = self._bench.image, self._bench.objects
        mask = self._blank()
        for properties in objects.properties.values():
            for address, size in properties.values():
                mask[address : address + size] = 0xFF
        if image.is_inform and mask.any():
            # Inform keeps each object's own properties between the common ones and the globals.
            mask[np.flatnonzero(mask)[-1] : image.globals] = 0xFF
        return mask

    def _ignore_restless(self, world: Mask, player: int | None) -> None:
        """Leaves out what keeps changing while the player waits, such as a wandering thief."""
        bench, objects = self._bench, self._bench.objects
        bench.interpreter.load(bench.start)
        changes: Counter[int] = Counter()
        for _ in range(_WAITS):
            before = self._now()
            bench.then("wait")
            changes.update(np.flatnonzero((self._now() ^ before) & world).tolist())
        kept = range(objects.address(player), objects.address(player + 1)) if player else ()
        for address, count in changes.items():
            if count >= _WAITS // 3 and address not in kept:
                world[address] = 0
