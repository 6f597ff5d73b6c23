"""What a systematic search of a story found: the JSON that `gruecam explore` writes."""

from typing import Literal

from pydantic import Field

from gruecam.episode.model import Record, RoomId

MAX_ROOMS = 5_000
MAX_EXITS = 500


class Exit(Record):
    """A command that leaves a room."""

    command: str
    to: RoomId | None = None
    fatal: bool = False


class Thing(Record):
    id: int | None = None
    name: str
    portable: bool | None = None


class SurveyedRoom(Record):
    id: RoomId
    name: str
    dark: bool = False
    """Whether the room was never seen with light."""
    exits: tuple[Exit, ...] = Field((), max_length=MAX_EXITS)
    objects: tuple[Thing, ...] = ()


class Survey(Record):
    type: Literal["survey"] = "survey"
    format: Literal[1] = 1
    game: str | None = None
    story_sha256: str | None = None
    seed: int | None = None
    complete: bool | None = None
    """Whether the search ran out of things to try, and not out of time or steps."""
    rooms: tuple[SurveyedRoom, ...] = Field(max_length=MAX_ROOMS)
    """In the order found. The game starts in the first."""
