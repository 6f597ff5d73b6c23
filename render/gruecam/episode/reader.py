"""Reads an episode from a file."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from gruecam.episode.complete import completed
from gruecam.episode.model import End, Episode, Run, Turn


def read_episode(path: Path | str) -> Episode:
    path = Path(path)
    adapter: TypeAdapter[Run | Turn | End] = TypeAdapter(
        Annotated[Run | Turn | End, Field(discriminator="type")]
    )
    records = [adapter.validate_json(line) for line in path.read_text("utf-8-sig").splitlines()]
    run = records[0] if isinstance(records[0], Run) else Run()
    end = records[-1] if isinstance(records[-1], End) else None
    return Episode(run, completed([turn for turn in records if isinstance(turn, Turn)], end), end, path)
