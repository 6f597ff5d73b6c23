"""A spare copy of a story, on which to experiment."""

import re
from collections.abc import Callable

from gruecam.play.machine.image import GLOBALS, Image
from gruecam.play.machine.objects import ObjectTable
from gruecam.play.machine.records import Screen, Waiting
from gruecam.play.machine.terminal import Terminal

NONSENSE = "xqzvk"
_PARSER_COMPLAINT = re.compile(
    rf"\bverb\b|\bword\b|understand|recogni[sz]|vocabulary|\W{NONSENSE}\W*$|pardon|\b(?:what|eh|huh)\?",
    re.IGNORECASE,
)
_OPENING_ANSWERS = ("no", "yes", "", "1", "n", "y", "q")
_MOST_QUESTIONS = 10


class Bench:
    """Every experiment starts from the story's first command prompt, with the same random numbers."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self.objects = ObjectTable(image)
        self._terminal = Terminal(image)
        self.interpreter = self._terminal.interpreter
        self._terminal.start(1)
        self.start = self.interpreter.save()
        self._answer_opening_questions()
        self.interpreter.load(self.start)
        self.prompt = self.interpreter.place
        self.prompt_callers = self.interpreter.callers()

    def _answer_opening_questions(self) -> None:
        """Some stories ask for a name, or about instructions, before they take commands."""
        for _ in range(_MOST_QUESTIONS):
            reply = self.try_out(NONSENSE)
            if reply.waiting is Waiting.LINE and _PARSER_COMPLAINT.search(reply.text):
                return
            for answer in _OPENING_ANSWERS:
                if self.try_out(answer).waiting in (Waiting.LINE, Waiting.KEY):
                    answered = self.interpreter.save()
                    if self.then(NONSENSE).text != reply.text:
                        self.start = answered
                        break
            else:
                return

    def try_out(self, command: str, tamper: Callable[[], object] | None = None) -> Screen:
        self.interpreter.load(self.start)
        if tamper:
            tamper()
        return self.then(command)

    def then(self, command: str) -> Screen:
        """Carries on from the last experiment."""
        return self._terminal.type(command.encode("latin-1", "replace"))

    def variables(self) -> list[int]:
        """The globals, as the last experiment left them."""
        return [self.image.variable(self.interpreter.memory, number) for number in range(GLOBALS)]
