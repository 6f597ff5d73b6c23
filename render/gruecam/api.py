"""Videos, stills and moments from Python. Keyword `options` are the fields of `Options`."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gruecam.bundled import demo_episode
from gruecam.cut.cut import Cut
from gruecam.cut.instant import frame_at_second, frame_of_turn
from gruecam.cut.moments import Moment
from gruecam.episode.model import Episode
from gruecam.episode.reader import read_episode
from gruecam.errors import GruecamError, file_error, unknown
from gruecam.options import Options
from gruecam.outputs import staged

if TYPE_CHECKING:
    from PIL.Image import Image

    from gruecam.draw.film import Film

Source = Episode | Path | str | None
"""An episode, a file that holds one, or None for the bundled one."""

LONGEST_VIDEO_HOURS = 12
IMAGE_SETTINGS: dict[str, dict[str, Any]] = {
    ".png": {"compress_level": 2},
    ".jpg": {"quality": 92, "subsampling": 0},
    ".jpeg": {"quality": 92, "subsampling": 0},
}


@dataclass(frozen=True)
class Video:
    path: Path
    seconds: float
    frames: int


def load(episode: Source = None) -> Episode:
    return (
        episode
        if isinstance(episode, Episode)
        else read_episode(demo_episode() if episode is None else episode)
    )


def film(episode: Source = None, **options: Any) -> "Film":
    """The frames of a video, on demand: `film(...).frame(n)` is a Pillow image."""
    from gruecam.draw.film import Film

    known = [field.name for field in fields(Options)]
    if strange := next((name for name in options if name not in known), None):
        raise GruecamError(unknown("option", strange, known))
    chosen = Options(**options)
    return Film(load(episode), chosen)


def video(
    episode: Source = None,
    out: Path | str | None = None,
    *,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    **options: Any,
) -> Video:
    """Writes an MP4, by default into `out/`. `progress` is called with the frames done and in all."""
    from gruecam.encode.mp4 import write_mp4
    from gruecam.workers import job_count

    footage = film(episode, **options)
    timeline = footage.timeline
    target = Path(out) if out else default_path(footage, ".mp4")
    if target.suffix.lower() != ".mp4":
        raise file_error(target, "a video's name must end in .mp4")
    if timeline.seconds > LONGEST_VIDEO_HOURS * 3600:
        hours = f"{timeline.seconds / 3600:.0f} hours, and the limit is {LONGEST_VIDEO_HOURS}"
        raise GruecamError(f"the video would last {hours}; choose an excerpt, highlights or a higher speed")
    with staged(target, inputs_of(footage)) as draft:
        write_mp4(footage, draft, job_count(jobs), progress)
    return Video(target, timeline.seconds, timeline.frames)


def frame(
    episode: Source = None,
    out: Path | str | None = None,
    *,
    turn: int | None = None,
    at: float | None = None,
    **options: Any,
) -> "Image":
    """One frame of the video, by turn or by second. It is saved if `out` names a PNG or JPEG file."""
    if (turn is None) == (at is None):
        raise GruecamError("choose the frame by a turn or by a time, and not by both")
    footage = film(episode, **options)
    number = frame_at_second(footage.cut, at or 0) if turn is None else frame_of_turn(footage.cut, turn)
    return _saved(footage.frame(number), out, footage)


def thumbnail(
    episode: Source = None, out: Path | str | None = None, *, turn: int | None = None, **options: Any
) -> "Image":
    """A cover for `turn`, by default the best hesitation. It is saved if `out` names a PNG or JPEG file."""
    from gruecam.draw.cover import cover

    footage = film(episode, **options)
    return _saved(cover(footage, turn), out, footage)


def moments(episode: Source = None, *, lang: str = "en") -> list[Moment]:
    """The moments of an episode, best first."""
    return Cut(load(episode), Options(lang=lang)).moments


def inputs_of(footage: "Film") -> list[Path | None]:
    """The files that `footage` was made from, which no output may replace."""
    options = footage.options
    return [footage.episode.path, Path(options.theme), Path(options.logo) if options.logo else None]


def default_path(footage: "Film", suffix: str) -> Path:
    """A name in `out/` that tells cuts of one episode apart."""
    options, span, path = footage.options, footage.cut.span, footage.episode.path
    parts = [
        path.stem if path else "episode",
        f"{span[0]}-{span[-1]}" if len(span) < len(footage.episode.turns) else "",
        f"{options.highlights:g}s" if options.highlights else "",
        options.format if options.format != Options.format else "",
    ]
    return Path("out", "-".join(filter(None, parts)) + suffix)


def _saved(image: "Image", out: Path | str | None, footage: "Film") -> "Image":
    if out:
        target = Path(out)
        if target.suffix.lower() not in IMAGE_SETTINGS:
            raise file_error(target, "a picture's name must end in .png or .jpg")
        with staged(target, inputs_of(footage)) as draft:
            image.save(draft, **IMAGE_SETTINGS[draft.suffix])
    return image
