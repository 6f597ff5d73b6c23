"""What is learnt before play. It depends on the story alone, so every run learns the same."""

from functools import cached_property, lru_cache

from gruecam.play.machine.bench import Bench
from gruecam.play.machine.cases import Cases
from gruecam.play.machine.code import Code
from gruecam.play.machine.gauges import find_gauges
from gruecam.play.machine.grammar import Grammar, read_grammar
from gruecam.play.machine.image import Image
from gruecam.play.machine.nouns import Nouns
from gruecam.play.machine.repertoire import Repertoire
from gruecam.play.machine.watch import Watch
from gruecam.play.machine.wording import directions


class Study:
    """What only valid actions and hashes need is put off until asked for, as a replay needs neither."""

    def __init__(self, code: bytes) -> None:
        self.image = Image(code)
        self._bench = Bench(self.image)
        self.objects = self._bench.objects
        self.prompt = self._bench.prompt
        self.gauges = find_gauges(self._bench)

    @cached_property
    def _grammar(self) -> Grammar:
        return read_grammar(self.image)

    @cached_property
    def _action_routines(self) -> set[int]:
        return {address for addresses in self._grammar.routines.values() for address in addresses}

    @cached_property
    def _code(self) -> Code:
        return Code(
            self.image, self._action_routines.union(*map(self.objects.addresses_in, self.objects.ids))
        )

    @cached_property
    def watch(self) -> Watch:
        return Watch(self._bench, self.gauges, self._code, self._action_routines)

    @cached_property
    def repertoire(self) -> Repertoire:
        cases = Cases(self._bench, self._grammar, self._code, self.watch, self.gauges.first_player)
        # Inform 7 keeps its cases in rulebooks, which a skim does not follow.
        is_legible = bool(self._grammar.syntaxes) and not self.watch.is_inform_7
        return Repertoire(self.image, self._grammar.syntaxes, cases, is_legible)

    @cached_property
    def directions(self) -> tuple[str, ...]:
        return directions(self.image)

    @cached_property
    def nouns(self) -> Nouns:
        return Nouns(self.image, self.objects)


@lru_cache(maxsize=4)
def study(code: bytes) -> Study:
    return Study(code)
