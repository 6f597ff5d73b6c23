"""Joins raw stretches and sound into the MP4 that every platform takes."""

import shutil
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ffmpeg
from imageio_ffmpeg import get_ffmpeg_exe

from gruecam.encode.edit import MEGABYTE, Reel
from gruecam.encode.h264 import KEYFRAME_SECONDS
from gruecam.errors import GruecamError

LEAST_BITS_PER_PIXEL = 0.1
"""Each second. With fewer, the text smears as it scrolls."""
INDEX_BYTES_PER_SECOND = 1200

_CONTAINER = {"movflags": "+faststart", "use_editlist": 0, "f": "mp4"}


def run_ffmpeg(job: Any, folder: Path) -> None:
    """Runs an ffmpeg-python graph in `folder`, so that it can name its files plainly."""
    command = job.global_args("-nostdin", "-loglevel", "error", "-xerror").compile(get_ffmpeg_exe(), True)
    try:
        result = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    except OSError as error:
        raise GruecamError(f"ffmpeg could not be started: {error}") from error
    if result.returncode < 0:
        raise GruecamError(f"ffmpeg was stopped: {signal.strsignal(-result.returncode)}")
    if result.returncode:
        said = result.stderr.decode(errors="replace").strip().splitlines()
        raise GruecamError(f"ffmpeg failed with code {result.returncode}: {' / '.join(said[-3:])[-600:]}")


def finish(stretches: Sequence[Path], sound: Path, fps: int, target: Path) -> None:
    """All the files lie in one folder."""
    with stretches[0].open("ab") as whole:
        for path in stretches[1:]:
            with path.open("rb") as stretch:
                shutil.copyfileobj(stretch, whole)
            path.unlink()
    picture = ffmpeg.input(stretches[0].name, f="h264", framerate=fps, probesize=32)
    timestamps = f"setts=ts=N/TB/{fps}:duration=1/TB/{fps}"
    settings = {"c": "copy", "bsf:v": timestamps, "video_track_timescale": fps * 100, **_CONTAINER}
    run_ffmpeg(ffmpeg.output(picture, ffmpeg.input(sound.name), target.name, **settings), target.parent)


def shrink(path: Path, sound: Path, reel: Reel, budget: int, threads: int) -> None:
    """Encodes the picture of a finished MP4 again, at the bit rate that fits it into `budget` bytes."""
    whole = path.replace(path.with_name("whole.mp4"))
    fixed = sound.stat().st_size + INDEX_BYTES_PER_SECOND * reel.seconds
    least = LEAST_BITS_PER_PIXEL * reel.size[0] * reel.size[1] * reel.seconds / 8
    source = ffmpeg.input(whole.name, threads=threads)
    keyframes = round(KEYFRAME_SECONDS * reel.frames / reel.seconds)
    settings = {"vcodec": "libx264", "preset": "veryfast", "bf": 0, "g": keyframes, "threads": threads}
    room, passes = 0.96 * (budget - fixed), [1, 2]
    while room >= least:
        for number in passes:
            rate = {"video_bitrate": int(8 * room / reel.seconds), "pass": number}
            run_ffmpeg(source.output(path.name, acodec="copy", **settings, **rate, **_CONTAINER), path.parent)
        if (size := path.stat().st_size) <= budget:
            return
        room, passes = room * 0.95 * (budget - fixed) / (size - fixed), [2]
    raise GruecamError(
        f"{reel.seconds:.0f} s of video cannot stay readable within {budget / MEGABYTE:g} MB "
        f"(at full quality it takes {whole.stat().st_size / MEGABYTE:.3g} MB); choose a shorter cut"
    )
