"""One playing of a story."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Literal

import numpy as np

from gruecam.errors import GruecamError, file_error
from gruecam.play.machine import endings
from gruecam.play.machine.bindings import Bindings
from gruecam.play.machine.probe import Finding, distinct_effects
from gruecam.play.machine.records import (
    Action,
    BadCommand,
    Core,
    Outcome,
    Screen,
    Snapshot,
    Status,
    Thing,
    Waiting,
)
from gruecam.play.machine.repertoire import Candidate
from gruecam.play.machine.status import player_in, read_status, room_in, score_in
from gruecam.play.machine.story import Story
from gruecam.play.machine.study import study
from gruecam.play.machine.terminal import Terminal, keystrokes

LARGEST_SEED = 2**31
_ASKS_FOR_A_NOUN = re.compile(r"do you (?:mean|want to (?!\w+ (?:the|a|your)\b))", re.IGNORECASE)
_ANSWERS = ("yes", "no")
_KEYS = ("y", "n", "q", *"123456789", "enter")
# How many turns ahead something must happen for waiting to be worth offering.
_PATIENCE = 3


class Game:
    """With `own_keys`, pauses are not passed, and the next command is the keys to press."""

    def __init__(self, story: Story, seed: int, own_keys: bool = False) -> None:
        self.story = story
        self.own_keys = own_keys
        self._study = study(story.code)
        self._objects = self._study.objects
        self._terminal = Terminal(self._study.image, own_keys)
        self._interpreter = self._terminal.interpreter
        self._bindings = Bindings(self._study.image, self._interpreter)
        self.max_score = self._study.gauges.max_score or self._bindings.max_score
        self.walkthrough = self._bindings.walkthrough
        self.walkthrough_seed = self._bindings.seed
        self.restart(seed)

    def restart(self, seed: int) -> None:
        if not 1 <= seed <= LARGEST_SEED:
            raise GruecamError(f"a seed must be from 1 to {LARGEST_SEED}, not {seed}")
        self.seed = seed
        self._show(self._terminal.start(seed))
        self.intro = self._screen.text
        if self._screen.waiting in (Waiting.QUIT, Waiting.CRASHED):
            raise file_error(
                self.story.path, f"the story stops before it asks for a command: {self.intro[-200:]!r}"
            )

    def _show(self, screen: Screen) -> None:
        self._screen = screen
        self._snapshot: Snapshot | None = None
        self._status: Status | None = None
        self.done: bool = screen.waiting in (Waiting.QUIT, Waiting.CRASHED) or (
            not self._at_prompt and endings.offers_restart(screen.text)
        )

    @property
    def _at_prompt(self) -> bool:
        return self._interpreter.place == self._study.prompt

    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            self._snapshot = Snapshot(self._interpreter.save(), self._screen, self.done)
        return self._snapshot

    def restore(self, snapshot: Snapshot) -> None:
        self._interpreter.load(snapshot.core)
        if snapshot is not self._snapshot:
            self._snapshot, self._screen, self.done, self._status = (
                snapshot,
                snapshot.screen,
                snapshot.done,
                None,
            )

    def adopt(self, state: tuple[Any, ...]) -> None:
        """Takes over what `FrotzEnv.get_state` returned for the same story."""
        memory, stack, counter, top, frame, depth, opcode, dice, text = state
        stack = stack.tobytes()[2 * top :]
        self._interpreter.load(
            Core(memory.tobytes(), stack, counter, 2 * top, 2 * frame, depth, opcode, 0, 0, dice)
        )
        self._show(Screen(text.decode("latin-1").strip(), (), self._interpreter.waiting))

    def reroll(self, seed: int) -> None:
        """Gives this state other random numbers, to see whether an outcome was luck."""
        snapshot = self.snapshot()
        self.restore(snapshot._replace(core=snapshot.core._replace(dice=(seed, 0, 0))))

    def send(self, command: str) -> str:
        """Plays a command and gives only the reply."""
        typed = keystrokes(command)
        if self._screen.waiting in (Waiting.QUIT, Waiting.CRASHED):
            raise BadCommand(f"the story has stopped, so {command!r} cannot be played")
        self._show(self._terminal.type(typed))
        return self._screen.text

    def step(self, command: str) -> Outcome:
        before = score_in(self._study, self._interpreter.memory)
        text = self.send(command)
        status = self.status
        died = endings.announces_death(text) or (not self.done and self._bindings.is_defeat(text))
        won = self.done and self._is_victory(text, status, died)
        reward = None if before is None or status.score is None else status.score - before
        return Outcome(text, reward, died and not won, won, self.done, status)

    def _is_victory(self, text: str, status: Status, died: bool) -> bool:
        if endings.announces_victory(text) or self._bindings.is_victory(text):
            return True
        # Quitting prints next to nothing, and an ending has something to say.
        ended = self._screen.waiting is not Waiting.CRASHED and "\n" in text
        return ended and not died and self.max_score is not None and (status.score or 0) >= self.max_score

    def peek(self, command: str) -> Outcome:
        """What a command would do. The game stays as it is."""
        now, status = self.snapshot(), self._status
        try:
            return self.step(command)
        finally:
            self.restore(now)
            self._status = status

    def _ask(self, command: str) -> str:
        core = self.snapshot().core
        text = self._terminal.type(keystrokes(command)).text
        self._interpreter.load(core)
        return text

    def _view(self) -> str | None:
        return self._ask("look") if self._screen.waiting is Waiting.LINE and not self.done else None

    def look(self) -> str:
        """The room's description, or the last reply where the story takes no commands."""
        return self._view() or self._screen.text

    @property
    def status(self) -> Status:
        if self._status is None:
            self._status = read_status(
                self._study, self._interpreter.memory, self._screen.status_fields, self._view
            )
        return self._status

    @property
    def world_hash(self) -> str:
        return self._study.watch.world_hash(self._interpreter.memory)

    @property
    def directions(self) -> tuple[str, ...]:
        return self._study.directions

    def valid_actions(
        self,
        only: Literal["moves"] | None = None,
        worth_trying: Callable[[tuple[int, ...]], bool] | None = None,
    ) -> tuple[Action, ...]:
        """One command for each distinct effect. Unless narrowed, there is none only when the game is over.

        `worth_trying` is given the objects that a command names, and can spare the time of trying it.
        """
        if self.done:
            return ()
        candidates = [Candidate(direction, expected=True) for direction in self.directions]
        if only:
            return self._actions(candidates) if self._screen.waiting is Waiting.LINE else ()
        if self._screen.waiting is Waiting.KEY:
            return self._answers(_KEYS)
        memory, player = self.snapshot().core.memory, self.player
        room = room_in(self._study, memory, player)
        view = self.look() if player else f"{self.look()}\n{self._ask('inventory')}"
        nouns = self._study.nouns.in_reach(memory, room, player, view, self._examine)
        candidates += self._study.repertoire.candidates(room or 0, nouns)
        if not self._at_prompt and not _ASKS_FOR_A_NOUN.search(self._screen.text[-120:]):
            if self._ask("look") == self._ask("inventory"):
                return self._answers((*_ANSWERS, *re.findall(r"(?m)^\W*(\d)\W", self._screen.text)))
        if worth_trying:
            candidates = [candidate for candidate in candidates if worth_trying(candidate.objects)]
        actions = self._actions(candidates)
        return actions + self._waiting(needed=not actions)

    def _examine(self, name: str) -> str:
        with self._interpreter.stopping_at(self._study.watch.turn_ends):
            return self._ask(f"examine {name}")

    def try_commands(self, commands: Iterable[str]) -> tuple[Action, ...]:
        """Those of `commands` that change the world, the first for each effect."""
        return () if self.done else self._actions([Candidate(command) for command in commands])

    def _actions(self, candidates: list[Candidate]) -> tuple[Action, ...]:
        now = self.snapshot()
        try:
            findings = distinct_effects(self._study, self._interpreter, now.core, candidates)
        finally:
            self.restore(now)
        return tuple(map(self._action, findings))

    def _action(self, finding: Finding) -> Action:
        now, status = self.snapshot(), self._status
        command = finding.candidate.command
        outcome = self.step(command)
        action = Action(
            command=command,
            outcome=outcome,
            world_hash=self.world_hash,
            after=self.snapshot(),
            verb=command.partition(" ")[0],
            objects=finding.candidate.objects,
            direction=command if command in self.directions else None,
            moved=self._moved(now.core.memory, finding.memory),
        )
        self.restore(now)
        self._status = status
        return action

    def _moved(self, before: bytes, after: bytes) -> tuple[tuple[int, int], ...]:
        old, new = self._objects.parents(before), self._objects.parents(after)
        return tuple((int(index) + 1, int(new[index])) for index in np.flatnonzero(old != new))

    def _plain_action(self, command: str) -> Action:
        return self._action(Finding(Candidate(command), self.snapshot().core.memory))

    def _answers(self, answers: Iterable[str]) -> tuple[Action, ...]:
        """Where the story asks a question, any answer with a reply of its own is an effect."""
        by_reply: dict[str, Action] = {}
        for action in map(self._plain_action, answers):
            by_reply.setdefault(action.outcome.text, action)
        return tuple(by_reply.values())

    def _waiting(self, needed: bool) -> tuple[Action, ...]:
        now, world = self.snapshot(), self.world_hash
        for _ in range(_PATIENCE):
            if not needed:
                self.send("wait")
                needed = self.done or self.world_hash != world
        self.restore(now)
        return (self._plain_action("wait"),) if needed else ()

    @property
    def player(self) -> int | None:
        return player_in(self._study, self._interpreter.memory)

    def things(self) -> dict[int, Thing]:
        parents = self._objects.parents(self._interpreter.memory).tolist()
        return {thing: Thing(thing, self.name(thing), parents[thing - 1]) for thing in self._objects.ids}

    def name(self, thing: int) -> str:
        return self._objects.names.get(thing, "")

    def parent(self, thing: int) -> int:
        return self._objects.parent(self._interpreter.memory, thing)

    def children(self, thing: int) -> tuple[int, ...]:
        return tuple(self._objects.children(self._interpreter.memory, thing))

    def attributes(self, thing: int) -> int:
        """The object's attributes as bits. Each story has its own meanings for them."""
        return self._objects.attributes(self._interpreter.memory, thing)

    def _around(self) -> list[int]:
        memory = self._interpreter.memory
        return self._objects.descendants(memory, room_in(self._study, memory, self.player) or 0)

    def here(self) -> tuple[int, ...]:
        """The objects in the room, hidden ones too, but not the player or what the player holds."""
        player = self.player or 0
        own = {player, *self._objects.descendants(self._interpreter.memory, player)}
        return tuple(thing for thing in self._around() if thing not in own)

    def noun(self, thing: int) -> str | None:
        """What to call an object in a command, told from the others in the room."""
        return next(self._study.nouns.wordings(thing, self._around()), None)
