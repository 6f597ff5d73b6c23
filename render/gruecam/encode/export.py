"""A film and an edit, as a file."""

from pathlib import Path
from typing import NamedTuple

from gruecam.draw.film import Film
from gruecam.encode.edit import Edit
from gruecam.encode.mp4 import write_mp4
from gruecam.encode.stretches import Progress, encoded_size


class Reel(NamedTuple):
    seconds: float
    frames: int
    size: tuple[int, int]
    intro_seconds: float


def export(film: Film, edit: Edit, draft: Path, jobs: int, progress: Progress | None = None) -> Reel:
    """`draft` comes from `outputs.staged`, whose folder holds the working files."""
    edit.check(draft.suffix)
    write_mp4(film, draft, jobs, progress)
    return Reel(film.timeline.seconds, film.timeline.frames, encoded_size(film), 0)
