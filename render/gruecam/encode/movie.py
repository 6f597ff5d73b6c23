"""The one place that imports MoviePy."""

import re
import sys
from functools import cache
from importlib import import_module
from typing import Any

_STREAM_GROUP = re.compile(r"^ *Stream group #.*\n", re.MULTILINE)


@cache
def moviepy() -> Any:
    """MoviePy, imported while python-dotenv is out of its sight.

    It would otherwise load a `.env` file, which could redirect an API key or name another program as ffmpeg.
    """
    dotenv = sys.modules.get("dotenv")
    sys.modules["dotenv"] = None  # type: ignore[assignment]
    try:
        module = import_module("moviepy")
    finally:
        del sys.modules["dotenv"]
        if dotenv:
            sys.modules["dotenv"] = dotenv
    _skip_stream_groups(module.video.io.ffmpeg_reader)
    return module


def _skip_stream_groups(reader: Any) -> None:
    """ffmpeg 9 lists a video and its timecode as a group, and MoviePy 2.2 fails on that line.

    Video editors write a timecode into most of what they export.
    """
    parse = reader.FFmpegInfosParser.parse

    def parse_without_groups(parser: Any) -> Any:
        parser.infos = _STREAM_GROUP.sub("", parser.infos)
        return parse(parser)

    reader.FFmpegInfosParser.parse = parse_without_groups
