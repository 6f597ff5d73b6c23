"""Turns the parser's clipped words into the ones that people type."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from gruecam.play.machine.grammar import Slot, Syntax
from gruecam.play.machine.image import Image

DIRECTIONS = (
    *("north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest"),
    *("up", "down", "in", "out", "fore", "aft", "port", "starboard", "land"),
)
_INITIALS = {"northeast": "ne", "northwest": "nw", "southeast": "se", "southwest": "sw"}
# Wordings that lead among equals, best first. Each is tried on every object that could take it.
FAMILIAR = (
    *("take _", "drop _", "open _", "close _", "turn on _", "turn off _", "wear _", "take off _", "eat _"),
    *("drink _", "read _", "examine _", "enter _", "search _", "move _", "push _", "pull _"),
    *("put _ in _", "put _ on _", "unlock _ with _", "lock _ with _", "attack _ with _", "give _ to _"),
)
# Where a story takes several prepositions for the same action, the earlier of these is used.
_PREPOSITIONS = (
    *("with", "to", "in", "on", "at", "from", "about", "under", "off", "behind", "up", "down", "out", "for"),
    *("through", "over", "into", "onto", "inside", "across", "around", "against", "between", "beneath"),
    *("underneath", "outside", "toward", "towards", "backward", "forward", "together", "clockwise"),
)


@cache
def verb_counts() -> dict[str, int]:
    """How often players typed each verb, as counted by Jericho in the ClubFloyd transcripts."""
    counts: dict[str, int] = json.loads((files("jericho") / "clubfloyd_verb_counts.json").read_bytes())
    return counts


class Wording:
    def __init__(self, image: Image) -> None:
        self._image = image
        self._length = image.word_length
        self._verbs = self._by_stem(sorted(verb_counts(), key=lambda verb: -verb_counts()[verb]))
        self._prepositions = self._by_stem(_PREPOSITIONS)

    def _by_stem(self, words: Iterable[str]) -> dict[str, str]:
        stems: dict[str, str] = {}
        for word in words:
            if word.isalpha():
                stems.setdefault(word[: self._length], word)
        return stems

    def directions(self) -> tuple[str, ...]:
        """Some parsers know the diagonals only by their initials."""
        spellings = ((direction, _INITIALS.get(direction, direction)) for direction in DIRECTIONS)
        return tuple(word for words in spellings if (word := next(filter(self._image.look_up, words), None)))

    def accepts(self, syntax: Syntax, pattern: str) -> bool:
        """Whether `syntax` can be worded as `pattern`, in which "_" stands for a noun."""
        words = pattern.split()
        return len(words) == len(syntax.parts) and all(
            word == "_" if isinstance(part, Slot) else word[: self._length] in part
            for word, part in zip(words, syntax.parts, strict=True)
        )

    def pattern(self, syntax: Syntax) -> tuple[tuple[int, ...], str]:
        """The best wording of `syntax`, after its rank: the lower, the more natural."""
        for rank, familiar in enumerate(FAMILIAR):
            if self.accepts(syntax, familiar):
                return (rank,), familiar
        stems, *rest = syntax.parts
        assert not isinstance(stems, Slot)
        verb = max((self._verbs.get(stem, stem) for stem in stems), key=_fame)
        words = ["_" if isinstance(part, Slot) else self._preposition(part) for part in rest]
        return (len(FAMILIAR), len(words), -_fame(verb)[0]), " ".join((verb, *words))

    def _preposition(self, stems: tuple[str, ...]) -> str:
        known = [word for stem, word in self._prepositions.items() if stem in stems]
        return (known or stems)[0]


def _fame(verb: str) -> tuple[int, int]:
    """Abbreviations, and stems that we cannot complete, come last."""
    return (verb_counts().get(verb, 0) if len(verb) > 1 else -1), -len(verb)
