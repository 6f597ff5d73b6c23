"""A film as an MP4."""

from functools import partial
from pathlib import Path

from gruecam.draw.film import Film
from gruecam.encode.finish import finish, write_silence
from gruecam.encode.stretches import Progress, encode_film


def write_mp4(film: Film, path: Path, jobs: int, progress: Progress | None = None) -> None:
    """`path` comes from `outputs.staged`, whose folder holds the working files."""
    sound = path.with_name("sound.aac")
    stretches = encode_film(
        film, path.parent, jobs, progress, [partial(write_silence, sound, film.timeline.seconds)]
    )
    finish(stretches, sound, film.timeline.fps, path)
