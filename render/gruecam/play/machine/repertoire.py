"""Which commands are worth trying on which objects.

A story has some hundred actions and a room a dozen objects: too many to try in every combination. But an
action has an effect only where the story's code provides for it, and the code names those cases.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from gruecam.play.machine.bench import Bench
from gruecam.play.machine.code import Code, Routine
from gruecam.play.machine.gauges import portable_samples
from gruecam.play.machine.grammar import Grammar, Kind, Slot, Syntax
from gruecam.play.machine.image import GLOBALS
from gruecam.play.machine.watch import Watch
from gruecam.play.machine.wording import DIRECTIONS, FAMILIAR, Wording

# Commands to the program, not to its world. Inform marks its own, but Infocom does not.
_OUT_OF_WORLD = (
    *("save", "restore", "restart", "quit", "script", "unscript", "verbose", "brief", "super", "superbrief"),
    *("score", "version", "diagnose", "again", "undo", "oops", "hint", "hints", "help", "notify", "menu"),
    *("inventory", "wait", "about", "credits"),
)
_STOWING = ("put _ in _", "put _ on _")
_ONLY_HELD = ("drop _", "take off _", "give _ to _", *_STOWING)
# A routine that names more actions than this is a table of messages, not a puzzle.
_MOST_ACTIONS = 25
_MOST_PARTNERS = 6
_MOST_TOPICS = 12


class Candidate(NamedTuple):
    command: str
    objects: tuple[int, ...] = ()
    # Whether the story's code singles this command out.
    expected: bool = False
    # Commands that the code has no way to tell apart. When a few of them fail, the rest are not tried.
    likeness: Hashable = None


class Noun(NamedTuple):
    """Something within reach. `thing` is 0 for scenery that is only a word."""

    thing: int
    name: str
    held: bool
    attributes: int


@dataclass(frozen=True)
class Template:
    action: int
    pattern: str
    slots: tuple[Slot, ...]
    familiar: bool
    # Whether the action's own routine changes anything, and the attributes that it looks for in each slot.
    active: bool
    wanted: tuple[int, ...]


class Repertoire:
    def __init__(self, bench: Bench, grammar: Grammar, code: Code, watch: Watch, player: int | None) -> None:
        self._image, self._objects = bench.image, bench.objects
        self._grammar, self._code, self._watch = grammar, code, watch
        self._wording = Wording(bench.image)
        self.directions = self._wording.directions()
        self._own = {thing: self._routines_of(thing) for thing in self._objects.ids}
        self._action_globals = self._find_action_globals(bench)
        self._noun_globals = self._guess_noun_globals()
        for guessed, traced in zip(self._noun_globals, self._trace_noun_globals(bench, player), strict=False):
            guessed |= traced
        self._handled: dict[int, set[int]] = defaultdict(set)
        self._partners: dict[int, set[int]] = defaultdict(set)
        self._noticed: dict[int, int] = defaultdict(int)
        self._acting: dict[int, bool] = {}
        self._link()
        self._templates = list(self._make_templates())

    def _routines_of(self, thing: int) -> list[Routine]:
        objects = self._objects
        values = (value for number in objects.properties[thing] for value in objects.values(thing, number))
        return self._code.reached({value * self._image.scale for value in values}, 2, self._watch.engine)

    def _find_action_globals(self, bench: Bench) -> set[int]:
        """The global that holds the action, and Inform's copy of it for the switches in objects' routines."""
        compared = Counter(
            number
            for routines in self._own.values()
            for routine in routines
            for number, _ in routine.compares
        )
        found = set(range(GLOBALS))
        for verb in ("inventory", "wait", "look"):
            for syntax in self._grammar.syntaxes:
                if self._wording.accepts(syntax, verb):
                    with bench.interpreter.stopping_at(self._watch.turn_ends):
                        bench.try_out(verb)
                    variables = bench.variables()
                    found = {number for number in found if variables[number] == syntax.action} or found
                    break
        return (found if len(found) < 8 else set()) | {number for number, _ in compared.most_common(1)}

    def _trace_noun_globals(self, bench: Bench, player: int | None) -> list[set[int]]:
        """The globals that hold a command's first noun, and its second."""
        if player is None:
            return []
        vocabulary = self._objects.vocabulary
        for pair in pairwise(portable_samples(bench, 8)):
            command = "put {} in {}".format(*(vocabulary[thing][0] for thing in pair))
            with bench.interpreter.stopping_at(self._watch.turn_ends):
                bench.try_out(command, partial(bench.interpreter.move, pair, player))
            found = [
                {number for number, value in enumerate(bench.variables()) if value == thing} for thing in pair
            ]
            if all(found):
                return found
        return []

    def _guess_noun_globals(self) -> list[set[int]]:
        """Actions test the first noun's attributes most, and the second's only when they take two."""
        tested: dict[int, Counter[int]] = defaultdict(Counter)
        widest = {syntax.action: 0 for syntax in self._grammar.syntaxes}
        for syntax in self._grammar.syntaxes:
            widest[syntax.action] = max(widest[syntax.action], len(syntax.slots))
        for action, width in widest.items():
            for routine in self._code.reached(self._grammar.routines[action], 0):
                tested[width].update({number for number, _ in routine.tests | routine.compares})
        first = [number for number, _ in tested[1].most_common(1)]
        tested[2].subtract(tested[1])
        second = [number for number, _ in tested[2].most_common(2) if number not in first]
        return [set(first), set(second[:1])]

    def _actions_in(self, routine: Routine) -> set[int]:
        """The actions for which a routine does more than print."""
        return {
            action
            for clause in routine.clauses
            if clause.variable in self._action_globals
            and any(clause.start < at <= clause.end and self._may_act(called) for at, called in routine.deeds)
            for action in clause.values
        }

    def _changes_world(self, addresses: Iterable[int]) -> bool:
        return any(
            routine.changes_objects or (routine.sets | routine.computes) - self._watch.scratch
            for routine in self._code.reached(addresses, 2)
        )

    def _may_act(self, address: int) -> bool:
        if address not in self._acting:
            routine = self._code.routines.get(address)
            self._acting[address] = not routine or routine.opaque or self._changes_world([address])
        return self._acting[address]

    def _nouns_in(self, routine: Routine) -> set[int]:
        first, second = self._noun_globals
        return {
            value for number, value in routine.compares if value and (number in first or number in second)
        }

    def _link(self) -> None:
        for thing, routines in self._own.items():
            for routine in routines:
                self._handled[thing] |= self._actions_in(routine)
                self._partners[thing] |= self._nouns_in(routine)
                self._noticed[thing] |= sum(map(self._objects.bit, routine.attributes))
        for routine in self._code.routines.values():
            nouns, actions = self._nouns_in(routine), self._actions_in(routine)
            if len(actions) <= _MOST_ACTIONS:
                for thing in nouns:
                    self._handled[thing] |= actions
                    if len(nouns) <= _MOST_PARTNERS:
                        self._partners[thing] |= nouns
        for action, addresses in self._grammar.routines.items():
            for routine in self._code.reached(addresses, 1, self._watch.engine):
                for thing in self._nouns_in(routine):
                    self._handled[thing].add(action)

    def _make_templates(self) -> Iterator[Template]:
        """One for each action and number of nouns, in its most natural wording, best first."""
        stems = {word[: self._image.word_length] for word in (*_OUT_OF_WORLD, *DIRECTIONS)}
        worded = sorted(
            (
                (*self._wording.pattern(syntax), syntax)
                for syntax in self._grammar.syntaxes
                if len(syntax.slots) <= 2 and (syntax.slots or stems.isdisjoint(syntax.parts[0]))
            ),
            key=lambda entry: (len(entry[2].slots), *entry[:2]),
        )
        seen: set[object] = set()
        for _, pattern, syntax in worded:
            kind = (syntax.action, *(slot.kind is Kind.TOPIC for slot in syntax.slots))
            if pattern[0].isalpha() and (kind not in seen or (pattern in FAMILIAR and pattern not in seen)):
                seen |= {kind, pattern}
                yield self._template(syntax, pattern)
        if not worded:
            for pattern in FAMILIAR:
                slots = (Slot(), Slot(Kind.HELD) if "with" in pattern else Slot())[: pattern.count("_")]
                yield Template(-1, pattern, slots, True, True, (0, 0))

    def _template(self, syntax: Syntax, pattern: str) -> Template:
        addresses = self._grammar.routines[syntax.action]
        active = self._changes_world(addresses)
        tests = {test for routine in self._code.reached(addresses, 1) for test in routine.tests}
        numbers = self._noun_globals[:: -1 if syntax.swapped else 1]
        wanted = []
        for slot, noun in zip(syntax.slots, numbers, strict=False):
            attributes = {attribute for number, attribute in tests if number in noun}
            if slot.attribute is not None:
                attributes.add(slot.attribute)
            wanted.append(sum(map(self._objects.bit, attributes)))
        slots = syntax.slots
        if pattern in _ONLY_HELD:
            slots[0] = Slot(Kind.HELD)
        return Template(syntax.action, pattern, tuple(slots), pattern in FAMILIAR, active, tuple(wanted))

    def _topics(self, things: Iterable[int]) -> list[str]:
        """The words that these objects' routines listen for."""
        dictionary = self._image.dictionary
        routines = (routine for thing in things for routine in self._own.get(thing, ()))
        heard = sorted({value for routine in routines for value in routine.constants if value in dictionary})
        return [word for address in heard if (word := dictionary[address].text).isalpha()]

    def candidates(self, room: int | None, nouns: list[Noun]) -> Iterator[Candidate]:
        held = [noun for noun in nouns if noun.held]
        in_room = self._handled[room or 0]
        for template in self._templates:
            pattern = template.pattern.replace("_", "{}")
            if not template.slots:
                if template.active or template.action in in_room or self._handling(template, nouns):
                    yield Candidate(pattern)
                continue
            fits = [held if slot.kind is Kind.HELD else nouns for slot in template.slots]
            topics = [slot.kind is Kind.TOPIC for slot in template.slots]
            singled_out = self._handling(template, nouns)
            suited = [
                [noun for noun in fit if template.active and (not wanted or noun.attributes & wanted)]
                for fit, wanted in zip(fits, template.wanted, strict=False)
            ]
            if any(topics):
                yield from self._conversation(
                    pattern, topics, singled_out, room if template.action in in_room else 0
                )
            elif len(fits) == 1:
                anything = template.familiar or template.action in in_room
                for noun in nouns:
                    if noun.held and template.pattern == "take _":
                        continue
                    if noun in singled_out or (anything and noun in fits[0]):
                        yield Candidate(pattern.format(noun.name), _ids(noun), noun in singled_out)
                    elif noun in suited[0]:
                        likeness = (pattern, noun.held, noun.attributes & template.wanted[0])
                        yield Candidate(pattern.format(noun.name), _ids(noun), likeness=likeness)
            else:
                yield from self._pairs(
                    template, pattern, fits, suited, singled_out, template.action in in_room
                )
        yield from (Candidate(command) for command in ("take all", "drop all"))

    def _handling(self, template: Template, nouns: list[Noun]) -> list[Noun]:
        return [noun for noun in nouns if template.action in self._handled[noun.thing]]

    def _conversation(
        self, pattern: str, topics: list[bool], listeners: list[Noun], room: int | None
    ) -> Iterator[Candidate]:
        if topics == [True]:
            for word in self._topics([room or 0, *(noun.thing for noun in listeners)])[:_MOST_TOPICS]:
                yield Candidate(pattern.format(word))
        elif not all(topics):
            for noun in listeners:
                for word in self._topics([noun.thing])[:_MOST_TOPICS]:
                    words = (word, noun.name) if topics[0] else (noun.name, word)
                    yield Candidate(pattern.format(*words), _ids(noun))

    def _pairs(
        self,
        template: Template,
        pattern: str,
        fits: list[list[Noun]],
        suited: list[list[Noun]],
        singled_out: list[Noun],
        in_room: bool,
    ) -> Iterator[Candidate]:
        if not (singled_out or template.active or template.familiar):
            return
        stows = template.pattern in _STOWING
        for pair in product(*fits):
            first, second = pair
            if first is second:
                continue
            special = [noun for noun in pair if noun in singled_out]
            linked = (
                second.thing in self._partners[first.thing] or first.thing in self._partners[second.thing]
            )
            likeness: Hashable = None
            if not (linked and (special or template.familiar or in_room)) and not (
                stows and second in suited[1]
            ):
                if not (first.held or second.held) or not (
                    special or (first in suited[0] and second in suited[1])
                ):
                    continue
                lead = special[-1] if special else None
                noticed = self._noticed[lead.thing] if lead else 0
                likeness = (
                    pattern,
                    *(
                        noun if noun is lead else (noun.held, noun.attributes & (wanted | noticed))
                        for noun, wanted in zip(pair, template.wanted, strict=True)
                    ),
                )
            yield Candidate(pattern.format(first.name, second.name), _ids(*pair), bool(special), likeness)


def _ids(*nouns: Noun) -> tuple[int, ...]:
    return tuple(noun.thing for noun in nouns if noun.thing)
