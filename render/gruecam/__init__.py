"""Films an agent playing a text adventure. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gruecam.api import contact_sheet, film, frame, load, moments, thumbnail, to_clip, video
    from gruecam.charts import poster, report
    from gruecam.episode.recorder import Recorder
    from gruecam.errors import GruecamError, GruecamWarning
    from gruecam.pages import replay
    from gruecam.play.recorded_env import RecordedEnv
    from gruecam.publish.batch.run import batch

# Each name is imported on first use, so that the command line starts at once.
_HOMES = {
    "api": ("contact_sheet", "film", "frame", "load", "moments", "thumbnail", "to_clip", "video"),
    "charts": ("poster", "report"),
    "episode.recorder": ("Recorder",),
    "errors": ("GruecamError", "GruecamWarning"),
    "pages": ("replay",),
    "play.recorded_env": ("RecordedEnv",),
    "publish.batch.run": ("batch",),
}
__all__ = [
    "GruecamError",
    "GruecamWarning",
    "RecordedEnv",
    "Recorder",
    "batch",
    "contact_sheet",
    "film",
    "frame",
    "load",
    "moments",
    "poster",
    "replay",
    "report",
    "thumbnail",
    "to_clip",
    "video",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"gruecam.{module}"), name)
    raise AttributeError(f"module 'gruecam' has no attribute {name!r}")
