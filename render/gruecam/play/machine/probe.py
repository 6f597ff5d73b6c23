"""Tries commands on a saved state and keeps one for each distinct effect."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from gruecam.play.machine.endings import announces_death, offers_restart
from gruecam.play.machine.interpreter import Interpreter
from gruecam.play.machine.records import Core, Waiting
from gruecam.play.machine.repertoire import Candidate
from gruecam.play.machine.study import Study
from gruecam.play.machine.terminal import keystrokes
from gruecam.play.machine.watch import IDLE_COMMANDS

# Other states of the random numbers, for a command that may have failed by chance.
_OTHER_DICE = (0x2545F491, 0x5851F42D, 0x14057B7E, 0x6C078965)
# An effect that so many verbs have, on so many objects, is not theirs but the passing of time.
_COMMONPLACE = 4
_ENOUGH_FAILURES = 2


class Effect(NamedTuple):
    world: bytes
    ends: bool


class Finding(NamedTuple):
    candidate: Candidate
    # The memory once the command is carried out, before timers and characters have their turn.
    memory: bytes


def distinct_effects(
    study: Study, interpreter: Interpreter, core: Core, candidates: Iterable[Candidate]
) -> list[Finding]:
    """The first candidate for each effect. This leaves the interpreter in no useful state."""
    watch = study.watch
    turn_ends = {address + 1 for address in watch.turn_ends}

    def effect_of(typed: bytes, start: Core = core) -> Effect:
        interpreter.load(start)
        interpreter.run(typed)
        ends = False
        if (place := interpreter.place) != study.prompt and place[0] not in turn_ends:
            text = b"".join(text for text, _ in interpreter.output()).decode("latin-1")
            ends = interpreter.waiting is not Waiting.LINE or offers_restart(text) or announces_death(text)
        return Effect(watch.effect(interpreter.memory), ends)

    findings: dict[Effect, Finding] = {}
    causes: dict[Effect, list[Candidate]] = defaultdict(list)
    failures: Counter[Hashable] = Counter()
    worked: set[Hashable] = set()
    with interpreter.stopping_at(watch.turn_ends):
        idle = [Effect(watch.effect(core.memory), False)]
        if interpreter.place == study.prompt:
            idle += [
                effect for command in IDLE_COMMANDS if (effect := effect_of(command.encode())) not in idle
            ]
        for candidate in candidates:
            if failures[candidate.likeness] >= _ENOUGH_FAILURES:
                continue
            typed = keystrokes(candidate.command)
            effect = effect_of(typed)
            if interpreter.waiting is Waiting.CRASHED:
                continue
            memory = None
            if effect in idle and candidate.expected and turn_ends and interpreter.die != core.dice[0]:
                memory = bytes(interpreter.memory)
                retries = (effect_of(typed, core._replace(dice=(die, 0, 0))) for die in _OTHER_DICE)
                effect = next((retry for retry in retries if retry not in idle), effect)
            if effect in idle:
                if candidate.likeness is not None and candidate.likeness not in worked:
                    failures[candidate.likeness] += 1
            else:
                worked.add(candidate.likeness)
                causes[effect].append(candidate)
                if effect not in findings:
                    findings[effect] = Finding(candidate, memory or bytes(interpreter.memory))
    return [finding for effect, finding in findings.items() if not _is_commonplace(causes[effect])]


def _is_commonplace(causes: list[Candidate]) -> bool:
    verbs = {cause.command.partition(" ")[0] for cause in causes}
    named = [set(cause.objects) for cause in causes if cause.objects]
    if len(verbs) < _COMMONPLACE or not named or set.intersection(*named) or not causes[0].objects:
        return False
    return len(set.union(*named)) >= _COMMONPLACE
