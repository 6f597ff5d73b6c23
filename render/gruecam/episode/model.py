"""The records of an episode. `None` always means "not known", never zero."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

FORMAT_VERSION = 1

INTENTS = ("explore", "collect", "investigate", "solve", "fight", "escape")

Probability = Annotated[float, Field(ge=0, le=1)]
RoomId = int | str
OverrideReason = Literal[
    "loop", "guard", "gate", "plan", "deadline", "failure", "offline", "invalid", "other"
]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


class Run(Record):
    """The first line: who played what, and with which help."""

    type: Literal["run"] = "run"
    format: int = 1
    gruecam: int | None = None
    started_at: str | None = None
    judge: str | None = None
    player: str | None = None
    model: str | None = None
    aids: tuple[str, ...] = ()
    doctrine: str | None = None
    game: str | None = None
    rom: str | None = None
    story_sha256: str | None = None
    seed: int | None = None
    max_score: int | None = None
    settings: dict[str, Any] = {}


class Override(Record):
    """Why code played something other than the player's wish."""

    reason: OverrideReason
    detail: str | None = None


class RunnerUp(Record):
    """What the second choice did on a saved state. It was never played."""

    action: str
    response: str
    reward: int | None = None
    died: bool = False
    won: bool = False


class Usage(Record):
    input_tokens: int | None = None
    output_tokens: int | None = None


class Turn(Record):
    type: Literal["turn"] = "turn"
    turn: int | None = None

    # Before the move.
    location: str | None = None
    location_id: RoomId | None = None
    dark: bool | None = None
    world_hash: str | None = None
    observation: str | None = None
    description: str | None = None
    inventory: tuple[str, ...] | None = None
    score: int | None = None
    moves: int | None = None

    # The decision.
    valid_actions: tuple[str, ...] = ()
    notes: dict[str, str] = {}
    probabilities: dict[str, Probability] = {}
    confidence: Probability | None = None
    choice: str | None = None
    tries: dict[str, int] = {}
    adjusted: dict[str, float] = {}
    danger: Probability | None = None
    intent: dict[str, Probability] = {}
    reasoning: str | None = None
    decided_by: str | None = None
    overridden: bool = False
    override: Override | None = None
    action: str

    # After the move.
    response: str
    reward: int | None = None
    score_after: int | None = None
    location_after: str | None = None
    location_id_after: RoomId | None = None
    dark_after: bool | None = None
    inventory_after: tuple[str, ...] | None = None
    died: bool | None = None
    won: bool | None = None
    done: bool = False
    runner_up: RunnerUp | None = None

    # The request to the model.
    model: str | None = None
    latency_ms: float | None = None
    usage: Usage | None = None
    cost_usd: float | None = None
    request_id: str | None = None
    warnings: tuple[str, ...] = ()

    @property
    def ranked(self) -> list[tuple[str, float]]:
        """The options, likeliest first. The player's own choice leads a tie."""
        return sorted(self.probabilities.items(), key=lambda option: (-option[1], option[0] != self.choice))

    @property
    def main_intent(self) -> str | None:
        known = [intent for intent in INTENTS if self.intent.get(intent)]
        return max(known, key=self.intent.__getitem__, default=None)


class End(Record):
    type: Literal["end"] = "end"
    finished_at: str | None = None
    reason: str | None = None
    turns: int | None = None
    score: int | None = None
    max_score: int | None = None
    moves: int | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None


@dataclass(frozen=True)
class Episode:
    """A whole game. Turn n is `turns[n - 1]`, and each turn holds all that its neighbours reveal."""

    run: Run
    turns: tuple[Turn, ...]
    end: End | None = None
    path: Path | None = None
