"""A film as an MP4."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gruecam.draw.film import Film
from gruecam.encode.aac import write_aac
from gruecam.encode.bookends import bookends
from gruecam.encode.edit import Edit, Reel
from gruecam.encode.effects import Effects, sample_at
from gruecam.encode.finish import finish, shrink
from gruecam.encode.media import probe_music
from gruecam.encode.soundtrack import Soundtrack
from gruecam.encode.stretches import Progress, encode_film, encoded_size


def write_mp4(film: Film, edit: Edit, path: Path, jobs: int, progress: Progress | None) -> Reel:
    fps, size = film.timeline.fps, encoded_size(film)
    intro, outro = bookends(edit, fps)
    music = probe_music(edit.music) if edit.music else None
    lead_in = intro.frames if intro else 0
    frames = lead_in + film.timeline.frames + (outro.frames if outro else 0)

    sound, samples = path.with_name("sound.aac"), sample_at(frames, fps)
    side_jobs: list[Callable[[], None]] = []
    if edit.silent or film.options.draft:
        write_aac(sound, samples, None)
    else:
        media = (footage.media if footage else None for footage in (intro, outro))
        track = Soundtrack(samples, Effects(film.cut), sample_at(lead_in, fps), music, *media)
        side_jobs.append(partial(track.write, sound))
    before: list[Path] = []
    after: list[Path] = []
    for footage, name, end in ((intro, "intro.h264", before), (outro, "outro.h264", after)):
        if footage:
            end.append(path.with_name(name))
            side_jobs.append(partial(footage.encode, size, film.kit.colors.background, end[0]))

    stretches = encode_film(film, path.parent, jobs, progress, side_jobs)
    finish([*before, *stretches, *after], sound, fps, path)
    reel = Reel(frames / fps, frames, size, lead_in / fps)
    if edit.max_bytes and path.stat().st_size > edit.max_bytes:
        shrink(path, sound, reel, edit.max_bytes, jobs)
    return reel
