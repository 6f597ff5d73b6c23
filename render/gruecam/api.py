"""Videos, stills and moments from Python. Keyword `options` are the fields of `Options`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gruecam.bundled import demo_episode
from gruecam.cut.cut import Cut
from gruecam.cut.instant import frame_at_second, frame_of_turn
from gruecam.cut.moments import Moment
from gruecam.default_names import default_path
from gruecam.encode.bookends import bookend_seconds, leaving_room
from gruecam.encode.edit import Edit, fields_of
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
    size: tuple[int, int]
    extras: tuple[Path, ...]


def load(episode: Source = None) -> Episode:
    return (
        episode
        if isinstance(episode, Episode)
        else read_episode(demo_episode() if episode is None else episode)
    )


def film(episode: Source = None, **options: Any) -> "Film":
    """The frames of a video, on demand: `film(...).frame(n)` is a Pillow image."""
    from gruecam.draw.film import Film

    _check_names(options, Options)
    chosen = Options(**options)
    return Film(load(episode), chosen)


def video(
    episode: Source = None,
    out: Path | str | None = None,
    *,
    platform: str | None = None,
    extras: str | Iterable[str] = (),
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    **options: Any,
) -> Video:
    """Writes an MP4 or a GIF, by default into `out/`. `options` may also be the fields of `Edit`.

    `platform` picks the shape and length, and holds the file to that platform's limits. `extras` names
    files to write beside it. `progress` is called with the frames done and in all.
    """
    from gruecam.draw.film import Film
    from gruecam.encode.export import export
    from gruecam.publish.extras import extras_named, write_extras
    from gruecam.publish.fitting import fitted
    from gruecam.publish.platforms import platform_named
    from gruecam.publish.probe import check_video
    from gruecam.workers import job_count

    _check_names(options, Options, Edit)
    suffix = Path(out).suffix.lower() if out else None
    if out and suffix not in (".mp4", ".gif"):
        raise file_error(out, "a video's name must end in .mp4 or .gif")
    site = platform_named(platform, suffix) if platform else None
    picture, edit = fields_of(Options, options), Edit(**fields_of(Edit, options))
    asked, kinds, jobs = Options(**picture), extras_named(extras), job_count(jobs)

    game = load(episode)
    if site:
        asked = fitted(game, site, picture, sum(bookend_seconds(edit, asked.fps)))
        edit = edit.within(site.most_bytes)
    footage = Film(game, leaving_room(asked, edit))
    if (hours := footage.timeline.seconds / 3600) > LONGEST_VIDEO_HOURS:
        length = f"{hours:.0f} hours, and the limit is {LONGEST_VIDEO_HOURS}"
        raise GruecamError(f"the video would last {length}; choose an excerpt, highlights or a higher speed")

    choices = options | {"platform": site and site.name}
    target = Path(out or default_path(game.path, site.suffix if site else ".mp4", choices))
    inputs = _inputs_of(footage, edit)
    with staged(target, inputs) as draft:
        reel = export(footage, edit, draft, jobs, progress)
        if site and not asked.draft:
            check_video(draft, site)
    beside = write_extras(footage, target, kinds, site, reel.intro_seconds, inputs)
    return Video(target, reel.seconds, reel.frames, reel.size, tuple(beside))


def to_clip(episode: Source = None, *, silent: bool = False, **options: Any) -> Any:
    """The video and its sound effects as a MoviePy `VideoClip`, for compositions of your own."""
    from gruecam.encode.clip import film_clip

    return film_clip(film(episode, **options), silent)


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


def contact_sheet(
    episode: Source = None, out: Path | str | None = None, *, platform: str | None = None, **options: Any
) -> "Image":
    """One frame from each scene of the video. It is saved if `out` names a PNG or JPEG file."""
    from gruecam.draw.contact_sheet import contact_sheet
    from gruecam.publish.fitting import fitted
    from gruecam.publish.platforms import platform_named

    _check_names(options, Options)
    game = load(episode)
    footage = film(game, **(vars(fitted(game, platform_named(platform), options)) if platform else options))
    return _saved(contact_sheet(footage), out, footage)


def moments(episode: Source = None, *, lang: str = "en") -> list[Moment]:
    """The moments of an episode, best first."""
    return Cut(load(episode), Options(lang=lang)).moments


def _inputs_of(footage: "Film", edit: Edit | None = None) -> list[Path | None]:
    """The files that `footage` was made from, which no output may replace."""
    options = footage.options
    named = [footage.episode.path, Path(options.theme), Path(options.logo) if options.logo else None]
    return [*named, *(edit.inputs if edit else ())]


def _check_names(options: dict[str, Any], *kinds: type[Options] | type[Edit]) -> None:
    known = [field.name for kind in kinds for field in fields(kind)]
    if strange := next((name for name in options if name not in known), None):
        raise GruecamError(unknown("option", strange, known))


def _saved(image: "Image", out: Path | str | None, footage: "Film") -> "Image":
    if out:
        target = Path(out)
        if target.suffix.lower() not in IMAGE_SETTINGS:
            raise file_error(target, "a picture's name must end in .png or .jpg")
        with staged(target, _inputs_of(footage)) as draft:
            image.save(draft, **IMAGE_SETTINGS[draft.suffix])
    return image
