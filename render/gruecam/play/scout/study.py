"""Finding what can be done in a room, several commands deep."""

from collections import deque
from collections.abc import Sequence

from gruecam.play.machine import Action
from gruecam.play.scout.notebook import Bank, Glimpse, Kind, Notebook, Way
from gruecam.play.scout.trial import Trial, is_blow, place_of

DEEPEST = 4
LONGEST_FIGHT = 7
STOCK_REPLY = 32
"""A thing put down with a reply up to this long has done nothing else."""


def gist(text: str) -> str:
    """A response without the passing events that follow it."""
    return text.strip().partition("\n")[0][:60]


def is_stale(trial: Trial, notebook: Notebook) -> bool:
    """Whether the world has changed, or a thing has arrived, since the room was last studied."""
    room = notebook.rooms[trial.place]
    return room.studied_era < notebook.era or not room.studied_with.issuperset(_within_reach(trial))


def _within_reach(trial: Trial) -> tuple[int, ...]:
    return (*trial.held, *trial.enter().here())


class Study:
    """One look at the room where `start` ends. It follows up at most `budget` commands."""

    def __init__(self, start: Trial, notebook: Notebook, budget: int) -> None:
        self.start = start
        self.notebook = notebook
        self.room = notebook.rooms[start.place]
        self.budget = budget
        self.pending: deque[tuple[Trial, Action, Trial, frozenset[tuple[str, str]]]] = deque()

    def run(self) -> tuple[Action, ...]:
        """Writes its findings in the notebook, and returns the valid actions."""
        actions = self.start.enter().valid_actions()
        self._sort(self.start, actions, frozenset())
        self._try_empty_handed(actions)
        while self.pending and self.budget:
            self._follow(*self.pending.popleft())
        self.room.studied_at = self.notebook.turn
        if not self.pending and not self.start.status.dark:
            self.room.studied_era = self.notebook.era
            self.room.studied_with.update(_within_reach(self.start))
        return actions

    def exits(self) -> tuple[Action, ...]:
        """The cheap look, for a room that holds nothing new."""
        moves = self.start.enter().valid_actions(only="moves")
        self._sort(self.start, moves, frozenset())
        return moves

    def _sort(self, trial: Trial, actions: Sequence[Action], earlier: frozenset[tuple[str, str]]) -> None:
        """Notes what each action achieves, unless it did the same one command earlier."""
        effects = earlier | {_effect(action) for action in actions}
        for action in actions:
            after = trial.by(action)
            if after is None or _effect(action) in earlier:
                continue
            taken = [thing for thing in after.held if thing not in trial.held]
            if after.won:
                self._note("points", after)
            elif after.place != trial.place:
                self._note("exit", after, after.place, action)
            elif taken:
                self._note("take", after, taken[0], action)
            elif after.reward > 0:
                self._note_points(trial, action, after)
            elif trial.status.dark and not after.status.dark:
                self._note("light", after)
                self.notebook.lights.update(set(action.objects) & set(trial.held))
            elif after.reward == 0 and not _only_puts_down(trial, action):
                if len(action.objects) == 1 and action.objects[0] in after.held:
                    self.notebook.handlings[action.command] = action.objects[0]
                self.pending.append((trial, action, after, effects))

    def _follow(self, trial: Trial, action: Action, after: Trial, effects: frozenset[tuple[str, str]]) -> None:
        key = (action.command, action.objects, gist(after.text))
        if key in self.notebook.followed or len(self._chain(trial)) >= DEEPEST:
            return
        if is_blow(action.command) and (end := self._fight(trial, action)):
            after = end
        self.notebook.followed.add(key)
        self.budget -= 1
        before = trial.enter().world_hash
        actions = after.enter().valid_actions()
        undoing = [other for other in actions if other.world_hash == before]
        self.notebook.followed.update(
            (other.command, other.objects, gist(other.outcome.text)) for other in undoing
        )
        harmless = not after.lost - trial.lost and not after.status.dark and not is_blow(action.command)
        if harmless and action.objects and not (undoing and set(action.objects) <= set(trial.held)):
            self._note("deed", after, gist(after.text))
        self._sort(after, [other for other in actions if other not in undoing], effects)

    def _fight(self, trial: Trial, action: Action) -> Trial | None:
        """Strikes until the foe is gone."""
        if not action.objects or action.objects[0] not in trial.enter().here():
            return None
        foe = action.objects[0]
        for blows in range(1, LONGEST_FIGHT + 1):
            end = trial.then(*[action.command] * blows)
            if end and foe not in end.enter().here():
                chain = (*self._chain(trial), *[action.command] * LONGEST_FIGHT)
                self.room.note(Way("fight", chain, foe, trial.enter().name(foe)))
                return end
        return None

    def _try_empty_handed(self, actions: Sequence[Action]) -> None:
        """Finds the things too heavy and the gaps too narrow for the present load."""
        spare = self.notebook.spare(self.start.held)
        bare = self.start.without(spare) if spare else None
        if bare is None:
            return
        offered = {action.command for action in actions}
        game = self.start.enter()
        takes = {f"take {noun}": thing for thing in game.here() if (noun := game.noun(thing))}
        for command in (*game.directions, *takes):
            after = None if command in offered else bare.then(command)
            if after and after.place != bare.place:
                self.room.note(Way("exit", (command,), after.place))
            elif after and takes.get(command) in after.held:
                self.room.note(Way("take", (command,), takes[command]))

    def _note_points(self, trial: Trial, action: Action, after: Trial) -> None:
        left = [thing for thing in action.objects if thing in trial.held and thing not in after.held]
        noun = trial.enter().noun(left[0]) if left else None
        if noun and f" {noun}" in action.command and action.verb in ("put", "drop"):
            bank = Bank(self._chain(trial), action.command.replace(f" {noun}", " {}", 1))
            if not self.room.bank or len(bank.opening) > len(self.room.bank.opening):
                self.room.bank = bank
            self.notebook.treasures.add(left[0])
        self._note("points", after, action=action)

    def _note(
        self, kind: Kind, after: Trial, target: int | str | None = None, action: Action | None = None
    ) -> None:
        chain = self._chain(after)
        # Another day's dice may need more blows than these did.
        if len(chain) > 1 and is_blow(chain[-2]):
            chain = (*(c for c in chain[:-1] if not is_blow(c)), *[chain[-2]] * LONGEST_FIGHT, chain[-1])
        self.room.note(Way(kind, chain, target))
        if action:
            self.notebook.tools.update(set(action.objects) & set(self.start.held))

    def _chain(self, trial: Trial) -> tuple[str, ...]:
        return trial.commands[len(self.start.commands) :]


def glimpse(trial: Trial) -> Glimpse:
    """Looks one step on from a room that the player has not entered."""
    game = trial.enter()
    moves = [trial.by(move) for move in game.valid_actions(only="moves")]
    game = trial.enter()
    takes = [trial.then(f"take {noun}") for noun in [game.noun(thing) for thing in game.here()] if noun]
    taken = [take for take in takes if take and len(take.held) > len(trial.held)]
    return Glimpse(
        exits=frozenset(move.place for move in moves if move and move.place != trial.place),
        things=len(taken),
        points=sum(max(0, step.reward) for step in (*moves, *taken) if step),
    )


def _effect(action: Action) -> tuple[str, str]:
    outcome = action.outcome
    status = outcome.status
    return action.command, f"{place_of(status)} {status.dark} {outcome.reward} {outcome.died}"


def _only_puts_down(trial: Trial, action: Action) -> bool:
    moved = {thing for thing, _ in action.moved}
    return bool(moved & set(trial.held)) and len(gist(action.outcome.text)) <= STOCK_REPLY
